package io.klamm.network.wire;

import static java.util.Objects.requireNonNullElse;

import io.klamm.core.tags.KlammTag;
import io.klamm.core.time.Clock;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.kafka.common.protocol.Readable;
import org.apache.kafka.common.protocol.types.RawTaggedField;
import org.jspecify.annotations.Nullable;

/**
 * Reads one frame in place, and bounds what decoding it may cost: a few bytes on the wire can stand for many objects on
 * the heap. Record batches are not copied, and count for nothing here. One thread uses it.
 */
public final class RequestReader implements Readable {
    /** Enough for a fetch of as many partitions as the heap holds, up to 70,000. */
    static final int MAX_FIELDS = (int) Math.min(500_000, Runtime.getRuntime().maxMemory() / 2_048);

    /** A field, with its share of the objects that hold it and of the reply. */
    private static final int HEAP_BYTES_PER_FIELD = 100;

    /** A request that takes less of the heap is decoded whatever the others hold. */
    private static final int SMALL_HEAP_BYTES = 100 << 10;

    /** Strings and byte arrays together. */
    static final int MAX_COPIED_BYTES = 16 << 20;

    /** The generated readers fill hash tables, which take quadratic time on equal keys. */
    static final long MAX_DECODING_MS = 2_000;

    private static final int FIELDS_PER_CLOCK_READING = 1024;

    private final ByteBuf frame;
    private final int end;
    private final Clock clock;
    private int position;
    private int fields;
    private int copiedBytes;
    private long deadlineMs;
    private boolean madeViews;
    private boolean smallOnly;
    private int keptTag = -1;

    public RequestReader(ByteBuf frame, int start, int sizeBytes, Clock clock) {
        this.frame = frame;
        this.position = start;
        this.end = start + sizeBytes;
        this.clock = clock;
    }

    /** Makes reading throw {@link NoRoomException} once the request turns out to be large. */
    public void acceptOnlySmall() {
        smallOnly = true;
    }

    /** Unknown tagged fields are dropped, except those of this tag. */
    public void keepTag(int tag) {
        keptTag = tag;
    }

    /** About what the decoded request takes of the heap, or 0 if it is small. */
    public long heapBytesIfLarge() {
        long heapBytes = (long) fields * HEAP_BYTES_PER_FIELD + 2L * copiedBytes;
        return heapBytes < SMALL_HEAP_BYTES ? 0 : heapBytes;
    }

    /** Whether what was read refers to the frame's memory. */
    public boolean madeViews() {
        return madeViews;
    }

    /** Reads a header's client id. A connection sends the same one each time, so {@code previous} saves decoding it. */
    public String readClientId(String previous) {
        short length = readShort();
        if (length < 0) {
            return "";
        }
        int start = take(length);
        boolean same = length == previous.length();
        for (int i = 0; same && i < length; i++) {
            same = frame.getByte(start + i) == previous.charAt(i);
        }
        return same ? previous : frame.toString(start, length, StandardCharsets.UTF_8);
    }

    public void skipTaggedFields() {
        for (long left = Integer.toUnsignedLong(readUnsignedVarint()); left > 0; left--) {
            readUnsignedVarint();
            take(readUnsignedVarint());
        }
    }

    @Override
    public byte readByte() {
        return frame.getByte(take(Byte.BYTES));
    }

    @Override
    public short readShort() {
        return frame.getShort(take(Short.BYTES));
    }

    @Override
    public int readInt() {
        return frame.getInt(take(Integer.BYTES));
    }

    @Override
    public long readLong() {
        return frame.getLong(take(Long.BYTES));
    }

    @Override
    public double readDouble() {
        return Double.longBitsToDouble(readLong());
    }

    @Override
    public byte[] readArray(int length) {
        int start = take(length);
        if (length > MAX_COPIED_BYTES - copiedBytes) {
            throw new MalformedRequestException("its strings and arrays exceed " + MAX_COPIED_BYTES + " bytes");
        }
        copiedBytes += length;
        requireRoom();
        byte[] bytes = new byte[length];
        frame.getBytes(start, bytes);
        return bytes;
    }

    @Override
    public ByteBuffer readByteBuffer(int length) {
        madeViews = true;
        return frame.nioBuffer(take(length), length);
    }

    @Override
    public int readUnsignedVarint() {
        return (int) readUnsigned(Integer.SIZE);
    }

    @Override
    public int readVarint() {
        int zigzag = readUnsignedVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    @Override
    public long readVarlong() {
        long zigzag = readUnsigned(Long.SIZE);
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** The bytes of a tag that {@code kafka-clients} does not know are passed over. Of Klamm's, it is noted that it came. */
    @Override
    public List<RawTaggedField> readUnknownTaggedField(@Nullable List<RawTaggedField> unknowns, int tag, int size) {
        if (tag == keptTag) {
            return List.of(new RawTaggedField(tag, readArray(size)));
        }
        take(size);
        return tag == KlammTag.NUMBER ? List.of(KlammTag.question()) : requireNonNullElse(unknowns, List.of());
    }

    @Override
    public int remaining() {
        return end - position;
    }

    @Override
    public Readable slice() {
        return new RequestReader(frame, position, remaining(), clock);
    }

    private long readUnsigned(int bits) {
        long value = 0;
        for (int shift = 0; shift < bits; shift += 7) {
            byte next = readByte();
            value |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new MalformedRequestException("a variable-length number has more than " + bits + " bits");
    }

    /** Moves past one field, and returns where it starts. */
    private int take(int length) {
        if (length < 0 || length > end - position) {
            throw new MalformedRequestException(
                    "a field has " + length + " bytes, but the frame has " + remaining() + " left");
        }
        if (++fields % FIELDS_PER_CLOCK_READING == 0) {
            checkEffort();
        }
        position += length;
        return position - length;
    }

    private void requireRoom() {
        if (smallOnly && heapBytesIfLarge() > 0) {
            throw new NoRoomException();
        }
    }

    private void checkEffort() {
        requireRoom();
        if (fields > MAX_FIELDS) {
            throw new MalformedRequestException("it has more than " + MAX_FIELDS + " fields");
        }
        if (fields == FIELDS_PER_CLOCK_READING) {
            deadlineMs = clock.elapsedMs() + MAX_DECODING_MS;
        } else if (clock.elapsedMs() > deadlineMs) {
            throw new MalformedRequestException("decoding it takes more than " + MAX_DECODING_MS + " ms");
        }
    }
}
