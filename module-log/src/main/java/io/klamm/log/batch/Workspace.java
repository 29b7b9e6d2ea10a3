package io.klamm.log.batch;

import static io.klamm.log.Blocking.FORBIDDEN;

import io.klamm.log.Blocking;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The memory for one decompression. The usual batch fits its thread's reusable buffer. A sender may announce far larger
 * blocks or windows, and only one thread at a time gets memory for those. One thread uses it.
 */
final class Workspace implements AutoCloseable {
    static final int REUSED_BYTES = 256 << 10;
    /** The largest piece of a batch that must be expanded in one go. */
    static final int MAX_BLOCK_BYTES = 64 << 20;

    private static final int MAX_UNRATIONED_BYTES = 4 << 20;
    private static final ThreadLocal<Deque<ByteBuffer>> REUSED = ThreadLocal.withInitial(ArrayDeque::new);
    /** The heap is shared by all brokers in a JVM, and so is this. */
    private static final ReentrantLock LARGE_MEMORY = new ReentrantLock(true);

    private final Blocking blocking;
    private final ByteBuffer reused;
    private ByteBuffer buffer;
    private boolean holdsLargeMemory;

    Workspace(Blocking blocking) {
        this.blocking = blocking;
        ByteBuffer free = REUSED.get().poll();
        reused = free == null ? ByteBuffer.allocate(REUSED_BYTES) : free;
        buffer = reused;
    }

    /** A cleared heap buffer with at least this much room. Its earlier content is lost. */
    ByteBuffer buffer(int sizeBytes) {
        if (sizeBytes > buffer.capacity()) {
            if (blocking == FORBIDDEN) {
                throw new HeavyWorkException();
            }
            if (sizeBytes > MAX_UNRATIONED_BYTES) {
                awaitLargeMemory();
            }
            // Lets go of the last one first, so that the two are never alive together.
            buffer = reused;
            buffer = ByteBuffer.allocate(sizeBytes);
        }
        return buffer.clear();
    }

    void awaitLargeMemory() {
        if (blocking == FORBIDDEN) {
            throw new HeavyWorkException();
        }
        if (!holdsLargeMemory) {
            acquire(LARGE_MEMORY);
            holdsLargeMemory = true;
        }
    }

    @Override
    public void close() {
        REUSED.get().push(reused);
        if (holdsLargeMemory) {
            LARGE_MEMORY.unlock();
        }
    }

    private static void acquire(Lock lock) {
        lock.lock();
    }
}
