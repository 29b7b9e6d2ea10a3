package io.klamm.integration.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopic;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code __consumer_offsets} carries across restarts and compaction. */
class OffsetsTopicTest {
    private static final String OFFSETS = "__consumer_offsets";

    @ParameterizedTest
    @ValueSource(strings = {"0", "3"})
    void aRestartKeepsMembersAndOffsetsButNotWhatWasDeleted(String codec) throws Exception {
        try (TestBroker broker = TestBroker.start(Map.of("offsets.topic.compression.codec", codec))) {
            Clients clients = new Clients(broker.bootstrapServers());
            clients.createTopic("kept", 1, Map.of());
            clients.createTopic("gone", 1, Map.of());
            DescribedGroup before;
            OffsetCommitRequestData laterCommit;
            try (RawGroup group = new RawGroup(broker.port(), "g");
                    RawGroup orphan = new RawGroup(broker.port(), "orphan");
                    Admin admin = clients.admin()) {
                RawMember member = group.soleMember("kept");
                member.commit("kept", 5);
                assertThat(orphan.commit("gone", 6)).isEqualTo(Errors.NONE);
                admin.deleteTopics(List.of("gone")).all().get();
                assertThat(orphan.state())
                        .as("a group that had only that topic's offsets")
                        .isEqualTo("Dead");
                before = group.describe();
                laterCommit = member.commitRequest("kept", 7);
            }

            broker.restart();

            try (RawGroup group = new RawGroup(broker.port(), "g");
                    RawGroup orphan = new RawGroup(broker.port(), "orphan")) {
                assertThat(group.describe()).isEqualTo(before);
                assertThat(group.committed("kept")).isEqualTo(5);
                assertThat(group.commit(laterCommit, 8)).isEqualTo(Errors.NONE);
                assertThat(orphan.state()).isEqualTo("Dead");
            }
        }
    }

    @Test
    void isCompactedAndLoadsAfterwards() throws Exception {
        int commits = 500;
        try (TestBroker broker = TestBroker.start(Map.of(
                "offsets.topic.num.partitions", "1",
                "offsets.topic.segment.bytes", "2048",
                "offsets.load.buffer.size", "100",
                "log.cleaner.backoff.ms", "20",
                "log.cleaner.min.cleanable.ratio", "0.01"))) {
            Clients clients = new Clients(broker.bootstrapServers());
            clients.createTopic("early", 1, Map.of());
            clients.createTopic("busy", 1, Map.of());
            try (RawGroup group = new RawGroup(broker.port(), "g")) {
                RawMember member = group.soleMember("busy");
                member.commit("early", 3);
                for (int offset = 1; offset <= commits; offset++) {
                    assertThat(member.commit("busy", offset)).isEqualTo(Errors.NONE);
                }
            }
            Await.until("compaction", () -> countRecords(clients) < commits / 10);

            broker.restart();

            try (RawGroup group = new RawGroup(broker.port(), "g")) {
                assertThat(group.state()).isEqualTo("Stable");
                assertThat(group.committed("early")).isEqualTo(3);
                assertThat(group.committed("busy")).isEqualTo(commits);
            }
        }
    }

    private static int countRecords(Clients clients) {
        TopicPartition partition = new TopicPartition(OFFSETS, 0);
        try (Consumer<String, String> reader = clients.consumer(Map.of())) {
            reader.assign(List.of(partition));
            long end = reader.endOffsets(List.of(partition)).get(partition);
            int count = 0;
            while (reader.position(partition) < end) {
                count += reader.poll(Duration.ofMillis(100)).count();
            }
            return count;
        }
    }

    @Test
    void tooFewBrokersAreExplainedAndEveryPartitionOfAnOldFetchIsRefused() throws Exception {
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
                TestBroker broker = TestBroker.start(Map.of(
                        "zookeeper.connect", zooKeeper.connectString(), "offsets.topic.replication.factor", "3"));
                LogCapture log = LogCapture.of("io.klamm");
                RawClient client = RawClient.connect(broker.port())) {
            FindCoordinatorResponseData found =
                    client.exchange(new FindCoordinatorRequestData().setKey("g"), 3, FindCoordinatorResponseData.class);
            OffsetFetchRequestData fetch = new OffsetFetchRequestData()
                    .setGroupId("g")
                    .setTopics(
                            List.of(new OffsetFetchRequestTopic().setName("t").setPartitionIndexes(List.of(0, 1))));

            assertThat(found.errorCode()).isEqualTo(Errors.COORDINATOR_NOT_AVAILABLE.code());
            assertThat(log.warnings()).anyMatch(line -> line.contains("offsets.topic.replication.factor"));
            assertThat(client.exchange(fetch, 1, OffsetFetchResponseData.class)
                            .topics()
                            .get(0)
                            .partitions())
                    .extracting(partition -> Errors.forCode(partition.errorCode()))
                    .containsExactly(Errors.NOT_COORDINATOR, Errors.NOT_COORDINATOR);
        }
    }
}
