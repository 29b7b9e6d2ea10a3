package io.klamm.network.connection;

import io.klamm.core.api.FileSlice;
import io.klamm.network.dispatch.Route;
import io.klamm.network.wire.Codec;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.util.ReferenceCountUtil;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Writable;
import org.apache.kafka.common.record.internal.BaseRecords;
import org.jspecify.annotations.Nullable;

/**
 * Writes replies. Small ones are gathered in one buffer until the flush; record batches go from their files to the
 * socket. The connection's loop owns it.
 */
final class Outbox implements Writable {
    /** Up to this size a reply's buffer is outside the budget. */
    private static final int SMALL_REPLY_BYTES = 64 << 10;

    /** Reading a slice this small costs less than the two further system calls and packets that sending it takes. */
    private static final int COPIED_SLICE_BYTES = 8 << 10;

    private static final int FIRST_BUFFER_BYTES = 1 << 10;

    private final Channel channel;
    private final ReplyBudget budget;
    private final boolean encrypted;
    private @Nullable ByteBuf gathered;
    private int bytesLeftToCopy;
    private int largeRepliesUnsent;
    private boolean unflushed;
    private @Nullable IOException readFailure;

    Outbox(Channel channel, ReplyBudget budget, boolean encrypted) {
        this.encrypted = encrypted;
        this.channel = channel;
        this.budget = budget;
    }

    /** Whether the client has taken enough of the earlier replies for another request to start. */
    boolean hasRoom() {
        return channel.isWritable() || !channel.isActive();
    }

    /** Whether memory of the shared budget waits for the client to read. */
    boolean holdsBudget() {
        return largeRepliesUnsent > 0;
    }

    /**
     * Takes over the file slices in {@code reply}, whatever happens, and returns the size of its frame.
     *
     * @throws IOException if the reply cannot be sent whole; the connection must be closed then
     */
    int add(Route route, int correlationId, ApiMessage reply) throws IOException {
        Codec.Body body = route.codec().encode(reply);
        boolean large = body.bufferedBytes() > SMALL_REPLY_BYTES;
        if (!channel.isActive()) {
            body.writer().accept(Discard.INSTANCE);
        } else if (!large) {
            write(route, correlationId, body);
        } else if (budget.tryTake(body.bufferedBytes())) {
            writeLarge(route, correlationId, body);
        } else {
            body.writer().accept(Discard.INSTANCE);
            throw new IOException("there is no memory for a reply of " + body.bufferedBytes()
                    + " bytes, because clients are not reading theirs");
        }
        if (readFailure != null) {
            throw readFailure;
        }
        return Integer.BYTES + sizeAfterPrefix(route, body);
    }

    private static int sizeAfterPrefix(Route route, Codec.Body body) {
        return (route.isBare() ? 0 : Integer.BYTES) + (route.tagsInReplyHeader() ? 1 : 0) + body.sizeBytes();
    }

    private void writeLarge(Route route, int correlationId, Codec.Body body) {
        int takenBytes = body.bufferedBytes();
        largeRepliesUnsent++;
        try {
            write(route, correlationId, body);
        } finally {
            handOver();
            channel.write(Unpooled.EMPTY_BUFFER).addListener(sent -> {
                largeRepliesUnsent--;
                budget.release(takenBytes);
            });
        }
    }

    private void write(Route route, int correlationId, Codec.Body body) {
        unflushed = true;
        bytesLeftToCopy = SMALL_REPLY_BYTES;
        writeInt(sizeAfterPrefix(route, body));
        if (!route.isBare()) {
            writeInt(correlationId);
        }
        if (route.tagsInReplyHeader()) {
            writeUnsignedVarint(0);
        }
        body.writer().accept(this);
        if (gathered != null && gathered.readableBytes() > SMALL_REPLY_BYTES / 2) {
            handOver();
        }
    }

    /** Sends what was added since the last flush, and says whether there was anything. */
    boolean flush() {
        if (!unflushed) {
            return false;
        }
        unflushed = false;
        handOver();
        channel.flush();
        return true;
    }

    private void handOver() {
        ByteBuf bytes = gathered;
        if (bytes != null) {
            gathered = null;
            send(bytes);
        }
    }

    // A failed write releases its message and reaches exceptionCaught through the void promise.
    @SuppressWarnings("FutureReturnValueIgnored")
    private void send(Object message) {
        if (readFailure == null) {
            channel.write(message, channel.voidPromise());
        } else {
            ReferenceCountUtil.release(message);
        }
    }

    private ByteBuf out() {
        if (gathered == null) {
            gathered = channel.alloc().directBuffer(FIRST_BUFFER_BYTES);
        }
        return gathered;
    }

    @Override
    public void writeRecords(BaseRecords records) {
        if (!(records instanceof FileSlice slice)) {
            Writable.super.writeRecords(records);
        } else if (slice.sizeInBytes() <= Math.min(COPIED_SLICE_BYTES, bytesLeftToCopy)) {
            bytesLeftToCopy -= slice.sizeInBytes();
            copy(slice);
        } else {
            handOver();
            if (encrypted && readFailure == null) {
                channel.write(new SliceChunks(slice)).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
            } else {
                send(new SliceRegion(slice));
            }
        }
    }

    private void copy(FileSlice slice) {
        try {
            for (int copied = 0; copied < slice.sizeInBytes(); ) {
                int read = out().writeBytes(slice.channel(), slice.position() + copied, slice.sizeInBytes() - copied);
                if (read < 0) {
                    throw new EOFException("a segment ends before the records that were found in it");
                }
                copied += read;
            }
        } catch (IOException e) {
            // The reply is written to its end all the same, so that its other slices are released.
            readFailure = e;
        } finally {
            slice.release();
        }
    }

    @Override
    public void writeByte(byte value) {
        out().writeByte(value);
    }

    @Override
    public void writeShort(short value) {
        out().writeShort(value);
    }

    @Override
    public void writeInt(int value) {
        out().writeInt(value);
    }

    @Override
    public void writeLong(long value) {
        out().writeLong(value);
    }

    @Override
    public void writeDouble(double value) {
        out().writeDouble(value);
    }

    @Override
    public void writeByteArray(byte[] bytes) {
        out().writeBytes(bytes);
    }

    @Override
    public void writeByteBuffer(ByteBuffer bytes) {
        out().writeBytes(bytes.duplicate());
    }

    @Override
    public void writeUnsignedVarint(int value) {
        writeUnsigned(Integer.toUnsignedLong(value));
    }

    @Override
    public void writeVarint(int value) {
        writeUnsignedVarint((value << 1) ^ (value >> 31));
    }

    @Override
    public void writeVarlong(long value) {
        writeUnsigned((value << 1) ^ (value >> 63));
    }

    private void writeUnsigned(long value) {
        ByteBuf out = out();
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            out.writeByte((int) (rest & 0x7f) | 0x80);
        }
        out.writeByte((int) rest);
    }
}
