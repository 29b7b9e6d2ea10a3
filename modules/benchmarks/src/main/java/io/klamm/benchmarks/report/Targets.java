package io.klamm.benchmarks.report;

import com.google.common.collect.ImmutableTable;
import java.util.OptionalDouble;

/** How many times better than the better Kafka Klamm aims to be. */
final class Targets {
    private static final ImmutableTable<String, Figure, Double> RATIOS =
            ImmutableTable.<String, Figure, Double>builder()
                    .put("small", Figure.CPU_PER_REQUEST, 6.0)
                    .put("small", Figure.REQUEST_RATE, 3.0)
                    .put("unpipelined", Figure.CPU_PER_REQUEST, 3.0)
                    .put("bulk", Figure.CPU_PER_GIGABYTE, 2.0)
                    .put("bulk", Figure.BYTE_RATE, 1.5)
                    .put("lz4", Figure.CPU_PER_GIGABYTE, 1.7)
                    .put("fetch", Figure.CPU_PER_GIGABYTE, 1.0)
                    .put("latency", Figure.P50, 2.0)
                    .put("latency", Figure.P99, 2.0)
                    .put("stock", Figure.CPU_PER_GIGABYTE, 2.0)
                    // The client is the limit.
                    .put("stock", Figure.BYTE_RATE, 0.95)
                    .put("connections-1000", Figure.CPU_PER_REQUEST, 1.5)
                    .put("tls-bulk", Figure.CPU_PER_GIGABYTE, 1.5)
                    .put("tls-fetch", Figure.CPU_PER_GIGABYTE, 1.5)
                    .put("group", Figure.CPU_PER_COMMIT, 1.5)
                    .put("rf3-small", Figure.CPU_PER_REQUEST, 8.0)
                    .put("rf3-small", Figure.REQUEST_RATE, 8.0)
                    .put("rf3-bulk", Figure.CPU_PER_GIGABYTE, 2.5)
                    .put("rf3-bulk", Figure.BYTE_RATE, 2.0)
                    .put("launch", Figure.FIRST_ACK, 2.5)
                    .put("launch", Figure.IDLE_MEMORY, 3.0)
                    .put("launch", Figure.LOADED_MEMORY, 4.0)
                    .put("scale", Figure.CREATE, 4.0)
                    .put("scale", Figure.IDLE_CPU, 3.0)
                    .put("scale", Figure.RESTART, 5.0)
                    .buildOrThrow();

    private Targets() {}

    static OptionalDouble of(String workload, Figure figure) {
        Double ratio = RATIOS.get(workload, figure);
        return ratio == null ? OptionalDouble.empty() : OptionalDouble.of(ratio);
    }
}
