package io.klamm.network.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelConfig;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;
import java.util.function.Supplier;

/** Makes Netty read a socket into the connection's own buffer, in place of a new one for each read. */
public final class InPlaceReads implements RecvByteBufAllocator, RecvByteBufAllocator.ExtendedHandle {
    /** After this many reads, the loop's other connections have their turn. */
    private static final int MAX_READS_IN_A_ROW = 8;

    /** A read this large may have emptied the socket only because the socket holds no more, and the sender has the rest ready. */
    private static final int LARGE_READ_BYTES = 32 << 10;

    private final Supplier<ByteBuf> bufferToFill;
    private final ChannelConfig config;
    private int reads;
    private int attemptedBytes;
    private int lastBytes;

    /** The buffer must never be full, because Netty takes a read of no bytes for the end. */
    public InPlaceReads(Supplier<ByteBuf> bufferToFill, ChannelConfig config) {
        this.bufferToFill = bufferToFill;
        this.config = config;
    }

    @Override
    public ExtendedHandle newHandle() {
        return this;
    }

    /** Netty passes the extra reference to {@code channelRead}, or releases it if it reads nothing. */
    @Override
    public ByteBuf allocate(ByteBufAllocator unused) {
        return bufferToFill.get().retain();
    }

    @Override
    public int guess() {
        return LARGE_READ_BYTES;
    }

    @Override
    public void reset(ChannelConfig unused) {
        reads = 0;
    }

    @Override
    public void incMessagesRead(int count) {
        reads += count;
    }

    @Override
    public void lastBytesRead(int bytes) {
        lastBytes = bytes;
    }

    @Override
    public int lastBytesRead() {
        return lastBytes;
    }

    @Override
    public void attemptedBytesRead(int bytes) {
        attemptedBytes = bytes;
    }

    @Override
    public int attemptedBytesRead() {
        return attemptedBytes;
    }

    @Override
    public boolean continueReading() {
        return continueReading(() -> lastBytes == attemptedBytes);
    }

    @Override
    public boolean continueReading(UncheckedBooleanSupplier maybeMore) {
        return config.isAutoRead() && reads < MAX_READS_IN_A_ROW && (maybeMore.get() || lastBytes >= LARGE_READ_BYTES);
    }

    @Override
    public void readComplete() {}
}
