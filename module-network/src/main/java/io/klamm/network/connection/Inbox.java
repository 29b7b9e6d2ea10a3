package io.klamm.network.connection;

import static java.util.Objects.requireNonNull;

import io.klamm.core.time.Clock;
import io.klamm.network.wire.MalformedRequestException;
import io.klamm.network.wire.RequestReader;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a connection has read and not yet handled: whole frames, then perhaps a part of one. The socket is
 * read straight into this buffer, and requests are decoded where they lie. An idle connection has no buffer. The
 * connection's loop owns it.
 */
final class Inbox {
    /** A buffer of this size is outside the budget, so small frames always have room. */
    static final int SMALL_BYTES = 8 << 10;

    private static final int PREFIX_BYTES = Integer.BYTES;
    private static final int SHORTEST_HEADER_BYTES = 10;

    private static final int READ_AHEAD_BYTES = 768 << 10;
    private static final int OVERDRAFT_BYTES = 256 << 10;

    /** A buffer is at most this many times the bytes that have arrived, whatever size their frame announces. */
    private static final int GROWTH = 4;

    private final ByteBufAllocator allocator;
    private final FrameBudget budget;
    private final FrameBudget.Account account;
    private final int maxFrameBytes;
    private @Nullable ByteBuf buffer;
    private @Nullable ByteBuf pinned;
    private int nextCapacity = SMALL_BYTES;
    private boolean inBudget;

    /** The buffer has room that the budget did not grant, which is no reason to read on. */
    private boolean overdrawn;

    Inbox(ByteBufAllocator allocator, FrameBudget budget, int maxFrameBytes, Runnable onRoom) {
        this.allocator = allocator;
        this.budget = budget;
        this.account = new FrameBudget.Account(onRoom);
        this.maxFrameBytes = Math.min(maxFrameBytes, Integer.MAX_VALUE - PREFIX_BYTES);
    }

    /** The buffer for the next read. It is never full, because Netty takes a read of no bytes for the end. */
    ByteBuf bufferToFill() {
        if (buffer == null) {
            inBudget = nextCapacity > SMALL_BYTES && budget.tryTakeAhead(account, nextCapacity);
            int capacity = inBudget ? nextCapacity : SMALL_BYTES;
            buffer = allocator.directBuffer(capacity, capacity);
        } else if (!buffer.isWritable()) {
            // Once the peer has hung up, epoll reads on though it was told to pause. The socket's buffer bounds that.
            // TLS too hands on all that it has read.
            overdrawn = true;
            int capacity = buffer.readableBytes() + OVERDRAFT_BYTES;
            // These bytes may end the frame for which the account stands in line.
            budget.release(account);
            budget.force(account, capacity);
            inBudget = true;
            return move(buffer, capacity);
        }
        return buffer;
    }

    /**
     * Whether the first frame is whole.
     *
     * @param bare whether it has no request header
     * @param maxBytesNow a limit for a client that has not logged in
     * @throws MalformedRequestException if it announces a size that is not allowed
     */
    boolean hasFrame(boolean bare, int maxBytesNow) {
        if (buffer == null || buffer.readableBytes() < PREFIX_BYTES) {
            return false;
        }
        int size = buffer.getInt(buffer.readerIndex());
        if (size < (bare ? 0 : SHORTEST_HEADER_BYTES) || size > maxFrameBytes) {
            throw new MalformedRequestException(explain(size));
        }
        if (size > maxBytesNow) {
            throw new MalformedRequestException("its frame announces " + size
                    + " bytes before a login; sasl.server.max.receive.size is " + maxBytesNow);
        }
        return buffer.readableBytes() - PREFIX_BYTES >= size;
    }

    boolean isFull() {
        return buffer != null && !buffer.isWritable();
    }

    boolean hasBytes() {
        return buffer != null && buffer.isReadable();
    }

    private String explain(int size) {
        if (size >>> 16 == 0x1603) {
            return "it starts a TLS handshake, and this listener speaks plain text";
        }
        String text = new String(ByteBuffer.allocate(PREFIX_BYTES).putInt(size).array(), StandardCharsets.US_ASCII);
        if (Set.of("GET ", "POST", "PUT ", "HEAD", "PRI ").contains(text)) {
            return "it is HTTP, and this listener speaks Kafka's protocol";
        }
        return "its frame announces " + size + " bytes; the least is " + SHORTEST_HEADER_BYTES
                + ", and socket.request.max.bytes is " + maxFrameBytes;
    }

    /** Reads the first frame, which stays the first until {@link #consumeFrame}. */
    RequestReader frame(Clock clock) {
        ByteBuf bytes = requireNonNull(buffer);
        return new RequestReader(bytes, bytes.readerIndex() + PREFIX_BYTES, bytes.getInt(bytes.readerIndex()), clock);
    }

    /** The frame's bytes stay valid until the next {@link #makeRoom}. */
    void consumeFrame() {
        ByteBuf bytes = requireNonNull(buffer);
        int frameBytes = PREFIX_BYTES + bytes.getInt(bytes.readerIndex());
        bytes.skipBytes(frameBytes);
        // The next frames are likely to be like this one, and each should come in one read and never be moved.
        int like = Math.min(frameBytes, FrameBudget.ORDINARY_FRAME_BYTES);
        nextCapacity = Math.max(Math.min(like * Burst.MAX_REQUESTS, READ_AHEAD_BYTES), like + like / 4);
    }

    /** Keeps consumed frames where they are, while a handler has views of one. */
    void pin() {
        pinned = requireNonNull(buffer).retain();
    }

    void unpin() {
        requireNonNull(pinned).release();
        pinned = null;
    }

    /**
     * Frees or grows the buffer, as its content asks.
     *
     * @param awaitingBytes whether the first frame is known to be incomplete, and of an allowed size
     * @return whether the socket may be read
     */
    boolean makeRoom(boolean awaitingBytes) {
        ByteBuf bytes = buffer;
        if (bytes == null) {
            return true;
        }
        if (pinned != null || (bytes.isReadable() && !awaitingBytes)) {
            return bytes.isWritable() && !overdrawn;
        }
        if (!bytes.isReadable()) {
            discard();
            return true;
        }
        int arrived = bytes.readableBytes();
        int frameBytes = PREFIX_BYTES + (arrived < PREFIX_BYTES ? 0 : bytes.getInt(bytes.readerIndex()));
        if (frameBytes > bytes.capacity() - bytes.readerIndex()) {
            bytes.discardReadBytes();
        }
        return (bytes.isWritable() && !overdrawn) || grow(bytes, frameBytes);
    }

    private boolean grow(ByteBuf full, int frameBytes) {
        // Counted down from the frame's size, so that the last step is a whole one and the buffer ends with the frame.
        int capacity = frameBytes;
        while (capacity / GROWTH > full.readableBytes()) {
            capacity /= GROWTH;
        }
        inBudget = true;
        if (!budget.resize(account, capacity, frameBytes)) {
            return false;
        }
        move(full, capacity);
        overdrawn = false;
        return true;
    }

    private ByteBuf move(ByteBuf from, int capacity) {
        ByteBuf to = allocator.directBuffer(capacity, capacity).writeBytes(from);
        buffer = to;
        from.release();
        return to;
    }

    /** Whether memory of the shared budget waits for bytes that the client has yet to send. */
    boolean holdsBudget() {
        return inBudget && pinned == null && buffer != null && buffer.isWritable();
    }

    /** Drops whatever is unhandled. Call it only while nothing is pinned. */
    void discard() {
        overdrawn = false;
        if (buffer != null) {
            buffer.release();
            buffer = null;
        }
        if (inBudget) {
            inBudget = false;
            budget.release(account);
        }
    }
}
