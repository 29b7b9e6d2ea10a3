package io.klamm.log.disk;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.LongAdder;

/**
 * Guesses what the system still has in memory, since Java cannot ask: bytes count as cached until a quarter of the
 * machine's memory has been written or read from disk after them. Any thread may call it.
 */
public final class PageCache {
    private final long trustedBytes;
    private final LongAdder trafficBytes = new LongAdder();

    public PageCache(long trustedBytes) {
        this.trustedBytes = trustedBytes;
    }

    /** In a container, its limit is the machine's memory. */
    public static PageCache ofThisMachine() {
        return new PageCache(
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 4);
    }

    public void took(int bytes) {
        trafficBytes.add(bytes);
    }

    /** Names the present moment, for {@link #stillHolds}. */
    public long mark() {
        return trafficBytes.sum();
    }

    /** Whether all that was written since {@code mark} is likely to be there. */
    public boolean stillHolds(long mark) {
        return trafficBytes.sum() - mark < trustedBytes;
    }
}
