package io.klamm.log.batch;

import io.klamm.config.TopicConfig;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.utils.internals.ByteBufferOutputStream;

/** Compresses records into a new batch, and gives up as soon as that outgrows its limit. One thread uses it. */
final class BatchWriter implements AutoCloseable {
    private static final int STAGING_BYTES = 8 << 10;

    private final int maxBytes;
    private final CompressionType codec;
    private final ByteBufferOutputStream batch = new ByteBufferOutputStream(1024);
    private final OutputStream compressor;
    private final ByteBuffer staged = ByteBuffer.allocate(STAGING_BYTES);
    private boolean closed;

    BatchWriter(CompressionType codec, TopicConfig config) {
        this(codec, config, config.maxMessageBytes());
    }

    BatchWriter(CompressionType codec, TopicConfig config, int maxBytes) {
        this.codec = codec;
        this.maxBytes = maxBytes;
        batch.position(Batch.HEADER_BYTES);
        Compression compression = switch (codec) {
            case GZIP -> Compression.gzip().level(config.compressionGzipLevel()).build();
            case LZ4 -> Compression.lz4().level(config.compressionLz4Level()).build();
            case ZSTD -> Compression.zstd().level(config.compressionZstdLevel()).build();
            default -> Compression.of(codec).build();
        };
        compressor = compression.wrapForOutput(batch, Batch.CURRENT_MAGIC);
    }

    /** The codec in which the topic stores a batch that came in {@code sent}. */
    static CompressionType storedCodec(CompressionType sent, TopicConfig config) {
        return switch (config.compressionType()) {
            case "producer" -> sent;
            case "uncompressed" -> CompressionType.NONE;
            default -> CompressionType.forName(config.compressionType());
        };
    }

    static int varlongBytes(long value) {
        return (70 - Long.numberOfLeadingZeros(zigzag(value) | 1)) / 7;
    }

    void write(ByteBuffer bytes) throws BadBatchException {
        while (bytes.hasRemaining()) {
            if (!staged.hasRemaining()) {
                drain();
            }
            int runBytes = Math.min(bytes.remaining(), staged.remaining());
            bytes.get(staged.array(), staged.position(), runBytes);
            staged.position(staged.position() + runBytes);
        }
    }

    /** For an int's value, this is its varint too. */
    void writeVarlong(long value) throws BadBatchException {
        if (staged.remaining() < 10) {
            drain();
        }
        long rest = zigzag(value);
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            staged.put((byte) (rest | 0x80));
        }
        staged.put((byte) rest);
    }

    /** The batch, with the fields of {@code header} and its own length, codec and checksum. */
    ByteBuffer finish(ByteBuffer header) throws BadBatchException {
        drain();
        close();
        requireRoom();
        ByteBuffer finished = batch.buffer().flip().put(0, header, 0, Batch.HEADER_BYTES);
        finished.putInt(Batch.LENGTH, finished.limit() - Batch.PREFIX_BYTES);
        finished.putShort(
                Batch.ATTRIBUTES, (short) ((header.getShort(Batch.ATTRIBUTES) & ~Batch.CODEC_MASK) | codec.id));
        return finished.putInt(Batch.CHECKSUM, Batch.checksum(finished));
    }

    @Override
    public void close() {
        try {
            if (!closed) {
                closed = true;
                compressor.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException("compressing into memory failed", e);
        }
    }

    private void drain() throws BadBatchException {
        try {
            compressor.write(staged.array(), 0, staged.position());
        } catch (IOException e) {
            throw new UncheckedIOException("compressing into memory failed", e);
        }
        staged.clear();
        requireRoom();
    }

    private void requireRoom() throws BadBatchException {
        if (batch.position() > maxBytes) {
            throw new BadBatchException(
                    Errors.MESSAGE_TOO_LARGE,
                    "As the topic stores it (codec " + codec + "), the batch exceeds max.message.bytes, which is "
                            + maxBytes);
        }
    }

    private static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }
}
