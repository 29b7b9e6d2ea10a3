package io.klamm.integration.matrix;

import com.sun.management.UnixOperatingSystemMXBean;
import io.klamm.integration.fixture.Jmx;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.management.ThreadMXBean;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import javax.management.MBeanServerConnection;
import javax.management.remote.JMXConnector;

/** What must stay flat in a soak, with the rise that passes for noise. */
enum Gauge {
    HEAP_KIB(1024),
    /** Netty takes it in chunks. */
    DIRECT_MEMORY_KIB(4096),
    OPEN_FILES(8),
    THREADS(4);

    final long allowance;

    Gauge(long allowance) {
        this.allowance = allowance;
    }

    /** Reads all from the broker with that {@code JMX_PORT}, after a full collection. */
    static Map<Gauge, Long> read(int jmxPort) throws IOException {
        try (JMXConnector connector = Jmx.connect(jmxPort)) {
            MBeanServerConnection beans = connector.getMBeanServerConnection();
            MemoryMXBean memory = ManagementFactory.getPlatformMXBean(beans, MemoryMXBean.class);
            memory.gc();
            // What the collection has left, without what has been allocated since.
            long heap = ManagementFactory.getPlatformMXBeans(beans, MemoryPoolMXBean.class).stream()
                    .map(MemoryPoolMXBean::getCollectionUsage)
                    .filter(Objects::nonNull)
                    .mapToLong(MemoryUsage::getUsed)
                    .sum();
            long direct = ManagementFactory.getPlatformMXBeans(beans, BufferPoolMXBean.class).stream()
                    .filter(pool -> pool.getName().equals("direct"))
                    .mapToLong(BufferPoolMXBean::getMemoryUsed)
                    .sum();
            return new EnumMap<>(Map.of(
                    HEAP_KIB,
                    heap / 1024,
                    DIRECT_MEMORY_KIB,
                    direct / 1024,
                    OPEN_FILES,
                    ManagementFactory.getPlatformMXBean(beans, UnixOperatingSystemMXBean.class)
                            .getOpenFileDescriptorCount(),
                    THREADS,
                    (long) ManagementFactory.getPlatformMXBean(beans, ThreadMXBean.class)
                            .getThreadCount()));
        }
    }
}
