package io.klamm.integration.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

class ClusterMetricsTest {
    private final Map<Integer, Integer> ports = Map.of(1, FreePort.take(), 2, FreePort.take(), 3, FreePort.take());

    private Page page(int id) throws Exception {
        return Page.of("http://127.0.0.1:" + ports.get(id));
    }

    @Test
    void lagAndReplicationAreShownWhereKafkaShowsThem() throws Exception {
        try (TestCluster cluster =
                TestCluster.start(3, id -> Map.of("klamm.http.listener", "127.0.0.1:" + ports.get(id)))) {
            cluster.createTopic("__consumer_offsets", Map.of("cleanup.policy", "compact"), 1);
            TopicPartition partition = cluster.createTopic("far", Map.of("min.insync.replicas", "2"), 2, 3);
            try (Producer<String, String> producer = cluster.clients().producer(Map.of())) {
                for (long ageMs : List.of(2_000_000L, 1_000_000L)) {
                    producer.send(new ProducerRecord<>("far", 0, System.currentTimeMillis() - ageMs, "key", "value"))
                            .get();
                }
            }
            for (int offset = 0; offset < 2; offset++) {
                String group = "at-" + offset;
                OffsetAndMetadata position = new OffsetAndMetadata(offset);
                cluster.admin(admin -> admin.alterConsumerGroupOffsets(group, Map.of(partition, position))
                        .all());
            }

            Await.untilAsserted(() -> {
                Page page = page(1);
                assertThat(page.one("klamm_consumer_lag_records", "group=at-0")).isEqualTo(2);
                assertThat(page.one("klamm_consumer_lag_seconds", "group=at-0")).isBetween(2_000.0, 2_500.0);
                assertThat(page.one("klamm_consumer_lag_seconds", "group=at-1")).isBetween(1_000.0, 1_500.0);
            });
            double size = cluster.stored(2, partition).length;
            assertThat(page(2).one("kafka_server_brokertopicmetrics_replicationbytesout_total"))
                    .isEqualTo(size);
            assertThat(page(3).one("kafka_server_brokertopicmetrics_replicationbytesin_total"))
                    .isEqualTo(size);
            assertThat(page(3).one("kafka_server_fetcherlagmetrics_consumerlag", "topic=far"))
                    .isZero();
            assertThat(page(2).one("kafka_server_replicamanager_atminisrpartitioncount"))
                    .isEqualTo(1);
            assertThat(page(2).one("kafka_controller_kafkacontroller_activecontrollercount"))
                    .isZero();

            cluster.stop(3);
            cluster.awaitState(partition, 2, 2);
            for (String name : List.of("underreplicatedpartitions", "underminisrpartitioncount", "isrshrinks_total")) {
                assertThat(page(2).one("kafka_server_replicamanager_" + name))
                        .as(name)
                        .isEqualTo(1);
            }
            cluster.startAgain(3);
            cluster.awaitState(partition, 2, 2, 3);
            assertThat(page(2).one("kafka_server_replicamanager_isrexpands_total"))
                    .isEqualTo(1);

            cluster.admin(admin -> admin.incrementalAlterConfigs(Map.of(
                            new ConfigResource(ConfigResource.Type.TOPIC, "far"),
                            List.of(new AlterConfigOp(
                                    new ConfigEntry("min.insync.replicas", "1"), AlterConfigOp.OpType.SET))))
                    .all());
            cluster.stop(3, 2);
            cluster.awaitState(partition, state -> assertThat(state.leaderId()).isEqualTo(-1));
            cluster.startAgain(3);
            Page leaderless = page(1);
            assertThat(leaderless.one("kafka_controller_kafkacontroller_offlinepartitionscount"))
                    .isEqualTo(1);
            assertThat(leaderless.one("kafka_controller_controllerstats_uncleanleaderelections_total"))
                    .isZero();
            assertThat(leaderless.all("klamm_consumer_lag_records")).isEmpty();

            cluster.admin(admin ->
                    admin.electLeaders(ElectionType.UNCLEAN, Set.of(partition)).all());
            Await.untilAsserted(
                    () -> assertThat(page(1).one("kafka_controller_controllerstats_uncleanleaderelections_total"))
                            .isEqualTo(1));
        }
    }
}
