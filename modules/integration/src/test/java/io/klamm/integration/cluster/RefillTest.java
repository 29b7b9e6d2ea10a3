package io.klamm.integration.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.TestCluster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Replicas that come back with less than the leader has. */
class RefillTest {
    private static final Map<String, String> COMPACTED = Map.of(
            "cleanup.policy", "compact",
            "max.compaction.lag.ms", "1",
            "min.cleanable.dirty.ratio", "0",
            "delete.retention.ms", "0");

    private static TestCluster cluster;

    @BeforeAll
    static void start() throws Exception {
        cluster = TestCluster.start(3, Map.of("log.cleaner.backoff.ms", "20"));
    }

    @AfterEach
    void heal() {
        cluster.heal();
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
    }

    @Test
    void anEmptyDiskIsRefilledAndCanLead() throws Exception {
        Records plain = new Records(cluster, cluster.createTopic("plain", Map.of("segment.bytes", "100"), 1, 3));
        Records trimmed = new Records(cluster, cluster.createTopic("trimmed", Map.of(), 1, 3));
        Records compacted = new Records(cluster, cluster.createTopic("compacted", COMPACTED, 1, 3));
        for (Records records : List.of(plain, trimmed)) {
            records.commit(1, "a");
            records.commit(1, "b", "c", "d");
            records.commit(1, "e");
        }
        assertThat(cluster.admin(admin -> admin.deleteRecords(
                                        Map.of(trimmed.partition(), RecordsToDelete.beforeOffset(2)))
                                .lowWatermarks()
                                .get(trimmed.partition()))
                        .lowWatermark())
                .isEqualTo(2);
        assertThat(trimmed.fetch(3, 2).logStartOffset()).isEqualTo(2);
        for (int i = 0; i < 20; i++) {
            compacted.commit(1, keyed("k" + i % 2, "v" + i));
        }
        Await.untilAsserted(() -> assertThat(compacted.onDisk(1)).containsExactly("k0=v18", "k1=v19"));

        cluster.stop(3);
        cluster.wipe(3);
        cluster.startAgain(3);

        for (Records records : List.of(plain, trimmed, compacted)) {
            cluster.awaitState(records.partition(), 1, 1, 3);
        }
        cluster.awaitIdentical(plain.partition());
        Await.untilAsserted(
                () -> assertThat(trimmed.fetch(3, 2).logStartOffset()).isEqualTo(2));
        cluster.stop(1);
        plain.awaitValues("a", "b", "c", "d", "e");
        trimmed.awaitValues("c", "d", "e");
        compacted.awaitValues("v18", "v19");
        assertThat(compacted.commit(3, keyed("k0", "next"))).isEqualTo(20);
    }

    @Test
    void theLastLeaderDoesNotLeadAgainWithAnEmptyDisk() throws Exception {
        TopicPartition partition = cluster.createTopic("last", Map.of("min.insync.replicas", "2"), 3, 2);
        Records records = new Records(cluster, partition);
        records.commit(3, "precious");
        cluster.stop(2, 3);
        cluster.wipe(3);

        cluster.startAgain(3);
        cluster.awaitState(partition, -1);
        cluster.startAgain(2);

        cluster.awaitState(partition, 2, 2, 3);
        cluster.awaitIdentical(partition);
        records.awaitValues("precious");
    }

    @Test
    void aTombstoneWaitsForAnAbsentReplica() throws Exception {
        Records waiting = new Records(cluster, cluster.createTopic("waiting", COMPACTED, 1, 2, 3));
        Records complete = new Records(cluster, cluster.createTopic("complete", COMPACTED, 1, 2));
        waiting.commit(1, keyed("doomed", "v"));
        cluster.stop(3);
        waiting.commit(1, keyed("doomed", null));
        waiting.commit(1, keyed("other", "v"));
        Await.untilAsserted(() -> assertThat(waiting.onDisk(1)).doesNotContain("doomed=v"));

        // A later tombstone that every replica has seen goes, so the earlier one's time is up too.
        complete.commit(1, keyed("doomed", null));
        complete.commit(1, keyed("other", "v"));
        Await.untilAsserted(() -> assertThat(complete.onDisk(1)).containsExactly("other=v"));
        waiting.commit(1, keyed("other", "w"));
        Await.untilAsserted(() -> assertThat(waiting.onDisk(1)).containsExactly("doomed=null", "other=w"));

        cluster.startAgain(3);
        for (int id : cluster.ids()) {
            Await.untilAsserted(() -> assertThat(waiting.onDisk(id)).containsExactly("other=w"));
        }
    }

    private static MemoryRecords keyed(String key, String value) {
        return MemoryRecords.withRecords(
                Compression.NONE,
                new SimpleRecord(
                        System.currentTimeMillis(), key.getBytes(UTF_8), value == null ? null : value.getBytes(UTF_8)));
    }
}
