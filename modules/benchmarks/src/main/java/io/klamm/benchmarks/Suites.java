package io.klamm.benchmarks;

import static com.google.common.base.Preconditions.checkArgument;
import static io.klamm.benchmarks.workloads.Listener.PLAINTEXT;
import static io.klamm.benchmarks.workloads.Listener.TLS;
import static io.klamm.benchmarks.workloads.Steady.BULK;
import static io.klamm.benchmarks.workloads.Steady.LZ4;
import static io.klamm.benchmarks.workloads.Steady.SMALL;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.klamm.benchmarks.FreshSuite.Stage;
import io.klamm.benchmarks.SteadySuite.Entry;
import io.klamm.benchmarks.servers.Cluster.Plan;
import io.klamm.benchmarks.workloads.Fresh;
import io.klamm.benchmarks.workloads.Steady;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All suites and their workloads. */
final class Suites {
    private static final Plan ONE_BROKER = new Plan(1, false, Map.of());

    /** ZooKeeper's and KRaft's defaults differ, and would decide the race. */
    private static final Plan SHORT_SESSIONS = new Plan(
            3,
            false,
            Map.of(
                    "min.insync.replicas",
                    2,
                    "zookeeper.session.timeout.ms",
                    6_000,
                    "broker.session.timeout.ms",
                    6_000));

    private static final Suite SINGLE = new SteadySuite(
            "single",
            440,
            lasting(1, false),
            0.55,
            List.of(
                    new Entry("small", 45, cluster -> Steady.requests(cluster, SMALL)),
                    new Entry(
                            "unpipelined",
                            2,
                            cluster ->
                                    Steady.requests(cluster, SMALL.over(16, 1).lasting(1.5))),
                    new Entry("bulk", 6, cluster -> Steady.bytes(cluster, BULK, PLAINTEXT)),
                    new Entry("lz4", 4, cluster -> Steady.bytes(cluster, LZ4, PLAINTEXT)),
                    new Entry("fetch", 3, cluster -> Steady.fetch(cluster, PLAINTEXT)),
                    new Entry("latency", 8, Steady::latency),
                    new Entry("stock", 2, Steady::stock)));

    private static final Suite CLIENTS = new SteadySuite(
            "clients",
            380,
            lasting(1, true),
            0.55,
            List.of(
                    new Entry("connections-100", 40, cluster -> Steady.requests(cluster, SMALL.over(100, 1))),
                    new Entry("connections-1000", 4, cluster -> Steady.requests(cluster, SMALL.over(1_000, 1))),
                    new Entry("tls-bulk", 15, cluster -> Steady.bytes(cluster, BULK.lasting(2.5), TLS)),
                    new Entry("tls-fetch", 6, cluster -> Steady.fetch(cluster, TLS)),
                    new Entry("group", 20, Steady::group)));

    private static final Suite REPLICATED = new SteadySuite(
            "replicated",
            440,
            lasting(3, false),
            0.7,
            List.of(
                    new Entry("rf3-small", 450, cluster -> Steady.requests(cluster, SMALL.lasting(10))),
                    new Entry("rf3-bulk", 70, cluster -> Steady.bytes(cluster, BULK.upTo(600_000_000), PLAINTEXT))));

    private static final Suite FOOTPRINT = new FreshSuite(
            "footprint",
            440,
            true,
            List.of(
                    new Stage(ONE_BROKER, 3, 0.6, ImmutableMap.of("scale", cluster -> Fresh.scale(cluster, 5_000))),
                    new Stage(ONE_BROKER, Integer.MAX_VALUE, 1, ImmutableMap.of("launch", Fresh::launch))));

    private static final Suite GROWTH = new FreshSuite(
            "growth",
            240,
            false,
            List.of(
                    new Stage(
                            ONE_BROKER,
                            3,
                            0.6,
                            ImmutableMap.of(
                                    "scale-500", cluster -> Fresh.scale(cluster, 500),
                                    "scale-5000", cluster -> Fresh.scale(cluster, 5_000),
                                    "scale-20000", cluster -> Fresh.scale(cluster, 20_000))),
                    new Stage(
                            SHORT_SESSIONS,
                            3,
                            1,
                            ImmutableMap.of(
                                    "failover-100", cluster -> Fresh.failOver(cluster, 100),
                                    "failover-1000", cluster -> Fresh.failOver(cluster, 1_000)))));

    static final ImmutableList<Suite> ALL = ImmutableList.of(SINGLE, CLIENTS, REPLICATED, FOOTPRINT, GROWTH);

    private Suites() {}

    /** The workloads that these names of suites and workloads stand for. */
    static Set<String> workloadsOf(List<String> names) {
        Set<String> workloads = new HashSet<>();
        for (String name : names) {
            List<String> named = ALL.stream()
                    .flatMap(suite -> suite.workloads().stream()
                            .filter(each -> each.equals(name) || suite.name().equals(name)))
                    .toList();
            checkArgument(
                    !named.isEmpty(),
                    "--only names \"%s\"; the suites and their workloads are %s",
                    name,
                    ALL.stream()
                            .map(suite -> suite.name() + " " + suite.workloads())
                            .collect(joining(", ")));
            workloads.addAll(named);
        }
        return workloads;
    }

    /** For a cluster that outlives its topics. The two delays only make deleted topics leave the disk promptly. */
    private static Plan lasting(int size, boolean tls) {
        return new Plan(
                size,
                tls,
                Map.of(
                        "min.insync.replicas",
                        Math.min(size, 2),
                        "log.segment.delete.delay.ms",
                        100,
                        "log.initial.task.delay.ms",
                        100));
    }
}
