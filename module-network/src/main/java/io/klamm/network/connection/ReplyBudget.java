package io.klamm.network.connection;

/** The memory that all connections together may hold in large replies that are not sent yet. Its monitor guards it. */
final class ReplyBudget {
    private final long limitBytes;
    private long usedBytes;

    ReplyBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    /** One reply always has room, whatever its size. */
    synchronized boolean tryTake(int bytes) {
        if (usedBytes > 0 && usedBytes + bytes > limitBytes) {
            return false;
        }
        usedBytes += bytes;
        return true;
    }

    synchronized void release(int bytes) {
        usedBytes -= bytes;
    }
}
