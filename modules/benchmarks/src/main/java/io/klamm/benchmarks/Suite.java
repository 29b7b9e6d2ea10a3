package io.klamm.benchmarks;

import io.klamm.benchmarks.servers.Distribution;
import java.io.IOException;
import java.util.List;

/** Workloads that are raced together, and whose samples go into one file. */
interface Suite {
    String name();

    /** Its time limit, unless the command line gives another. */
    int defaultSeconds();

    List<String> workloads();

    void run(Heat heat) throws IOException;

    default List<Distribution> admit(List<Distribution> entrants) {
        return entrants;
    }
}
