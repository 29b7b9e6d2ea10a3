package io.klamm.benchmarks.report;

/** What a workload measures. */
public enum Figure {
    CPU_PER_REQUEST("CPU, µs/request", Better.LOWER),
    REQUEST_RATE("1,000 requests/s", Better.HIGHER),
    CPU_PER_GIGABYTE("CPU, s/GB", Better.LOWER),
    BYTE_RATE("MB/s", Better.HIGHER),
    CPU_PER_COMMIT("CPU, µs/commit", Better.LOWER),
    COMMIT_RATE("commits/s", Better.HIGHER),
    P50("p50, µs", Better.LOWER),
    P99("p99, µs", Better.LOWER),
    CPU_PER_RECORD("CPU, µs/record", Better.LOWER),
    FIRST_ACK("first acknowledgement, s", Better.LOWER),
    LAUNCH_CPU("CPU until then, s", Better.LOWER),
    CREATE("create, s", Better.LOWER),
    CREATE_CPU("create, CPU s", Better.LOWER),
    IDLE_CPU("idle CPU, ms/s", Better.LOWER),
    IDLE_MEMORY("idle memory, MiB", Better.LOWER),
    LOADED_MEMORY("loaded memory, MiB", Better.LOWER),
    ZOOKEEPER_MEMORY("ZooKeeper's memory, MiB", Better.NEITHER),
    RESTART("restart, s", Better.LOWER),
    RESTART_CPU("restart, CPU s", Better.LOWER),
    FAIL_OVER("fail-over, s", Better.LOWER),
    FAIL_OVER_ONCE_NOTICED("of that, once the broker is unlisted, s", Better.NEITHER),
    JIT("JIT, % of CPU", Better.NEITHER);

    /** Which way a figure is good. Entrants are not compared by one that is good neither way. */
    enum Better {
        LOWER,
        HIGHER,
        NEITHER
    }

    final Better better;
    private final String label;

    Figure(String label, Better better) {
        this.label = label;
        this.better = better;
    }

    public String label() {
        return label;
    }
}
