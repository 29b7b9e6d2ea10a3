package io.klamm.network.connection;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelConfig;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;

/** Makes Netty read a socket into the connection's own buffer, in place of a new one for each read. */
final class InboxReads implements RecvByteBufAllocator, RecvByteBufAllocator.ExtendedHandle {
    /** After this many reads, the loop's other connections have their turn. */
    private static final int MAX_READS_IN_A_ROW = 4;

    private final Inbox inbox;
    private final ChannelConfig config;
    private int reads;
    private int attemptedBytes;
    private int lastBytes;

    InboxReads(Inbox inbox, ChannelConfig config) {
        this.inbox = inbox;
        this.config = config;
    }

    @Override
    public ExtendedHandle newHandle() {
        return this;
    }

    /** Netty passes the extra reference to {@code channelRead}, or releases it if it reads nothing. */
    @Override
    public ByteBuf allocate(ByteBufAllocator unused) {
        return inbox.bufferToFill().retain();
    }

    @Override
    public int guess() {
        return Inbox.SMALL_BYTES;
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
        return config.isAutoRead() && reads < MAX_READS_IN_A_ROW && maybeMore.get();
    }

    @Override
    public void readComplete() {}
}
