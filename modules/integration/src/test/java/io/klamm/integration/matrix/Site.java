package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.ProcessCluster;
import io.klamm.integration.fixture.ProcessCluster.Kind;
import io.klamm.integration.fixture.Setup;
import io.klamm.integration.fixture.SmallDisk;
import io.klamm.integration.security.Logins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;

/** The cluster that rounds share. Each broker has a second log dir, on a disk that can fail. One thread owns it. */
final class Site implements AutoCloseable {
    static final Duration SESSION = Duration.ofSeconds(4);
    static final Duration REPLICA_LAG = Duration.ofSeconds(2);

    private static final Map<String, String> SETTINGS = Map.of(
            "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT",
            "zookeeper.session.timeout.ms", Long.toString(SESSION.toMillis()),
            "zookeeper.connection.timeout.ms", "60000",
            "replica.lag.time.max.ms", Long.toString(REPLICA_LAG.toMillis()),
            "replica.high.watermark.checkpoint.interval.ms", "500",
            "log.segment.bytes", "20000",
            "log.segment.delete.delay.ms", "1000",
            "auto.create.topics.enable", "false",
            "transaction.state.log.num.partitions", "3");

    private final Belongings belongings = new Belongings();
    private final Map<Integer, SmallDisk> disks = new HashMap<>();
    private final Optional<Logins> logins;
    private final ProcessCluster cluster;

    /** Only one in a JVM can be {@code secured}, since Kerberos has one set of settings. */
    Site(Kind kind, Jdk jdk, boolean secured, IntFunction<Setup> extra) throws Exception {
        try {
            Setup common = Setup.of(SETTINGS)
                    .withEnvironment(Map.of("JAVA_HOME", jdk.home().toString()))
                    .withJvmOption(Distribution.QUICK_JVM);
            logins = secured ? Optional.of(belongings.add(new Logins())) : Optional.empty();
            Map<Integer, Setup> setups = new HashMap<>();
            for (int id : kind.ids()) {
                disks.put(id, belongings.add(new SmallDisk()));
                Setup setup = common.plus(Setup.on(disks.get(id))).plus(extra.apply(id));
                setups.put(id, secured ? setup.plus(logins().setup()) : setup);
            }
            cluster = belongings.add(ProcessCluster.startLinked(kind, setups));
            if (secured) {
                logins().addScramUser(cluster);
            }
        } catch (Exception | AssertionError failure) {
            belongings.close();
            throw failure;
        }
    }

    ProcessCluster cluster() {
        return cluster;
    }

    SmallDisk disk(int id) {
        return disks.get(id);
    }

    Logins logins() {
        return logins.orElseThrow();
    }

    /** Each has three partitions with a replica on every broker. Of three brokers, broker N leads partition N - 1. */
    void createTopics(Collection<String> names, Map<String, String> configs) throws Exception {
        Map<Integer, List<Integer>> replicas = new HashMap<>();
        for (int partition = 0; partition < Tally.PARTITIONS; partition++) {
            replicas.put(partition, new ArrayList<>(cluster.ids()));
            Collections.rotate(replicas.get(partition), -partition);
        }
        cluster.admin(admin -> admin.createTopics(names.stream()
                        .map(name -> new NewTopic(name, replicas).configs(configs))
                        .toList())
                .all());
        names.forEach(cluster::awaitInSync);
    }

    /** Waits until every partition has all its replicas in sync, and its first one as the leader. */
    void awaitWhole() {
        try (Admin admin = cluster.clients().admin()) {
            Await.untilAsserted(() -> {
                for (int id : cluster.ids()) {
                    for (MetadataResponsePartition partition : partitionsSeenBy(id)) {
                        assertThat(partition.isrNodes())
                                .as("on broker %d: %s", id, partition)
                                .containsExactlyInAnyOrderElementsOf(partition.replicaNodes());
                        if (partition.leaderId() != partition.replicaNodes().get(0)) {
                            admin.electLeaders(ElectionType.PREFERRED, null)
                                    .partitions()
                                    .get();
                            throw new AssertionError(
                                    "Broker " + id + " sees another leader than the first replica: " + partition);
                        }
                    }
                }
            });
        }
    }

    private List<MetadataResponsePartition> partitionsSeenBy(int id) throws IOException {
        return cluster
                .ask(id, new MetadataRequestData().setTopics(null), 12, MetadataResponseData.class)
                .topics()
                .stream()
                .flatMap(topic -> topic.partitions().stream())
                .toList();
    }

    void keepLogs(Path folder) throws IOException {
        for (int id : cluster.ids()) {
            Files.writeString(folder.resolve("broker-" + id + ".log"), cluster.output(id));
        }
    }

    @Override
    public void close() {
        belongings.close();
    }
}
