package io.klamm.integration.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.RawClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.message.DeleteGroupsRequestData;
import org.apache.kafka.common.message.DeleteGroupsResponseData;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.message.OffsetDeleteResponseData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients ask a broker of 256 MB to keep more than it can. A broker whose heap runs out exits, which fails the test. */
@Tag("matrix")
class GroupFloodIT {
    private static final int PARTITIONS = 100;
    private static final int ENOUGH_TO_FILL_THE_HEAP = 50_000;

    private BrokerProcess broker;

    @BeforeEach
    void start() throws IOException {
        broker = BrokerProcess.start(Map.of(), Map.of("KAFKA_HEAP_OPTS", "-Xmx256m"));
    }

    @AfterEach
    void stop() throws IOException {
        broker.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3000})
    void offsetsFillTheirShareAndAreAllAskedForAtOnce(int metadataChars) throws Exception {
        broker.clients().createTopic("t", PARTITIONS, Map.of());
        try (RawGroup group = new RawGroup(broker.port(), "g")) {
            OffsetFetchRequestData everything = new OffsetFetchRequestData();
            String note = "€".repeat(metadataChars);
            fillWithOffsets(group, note)
                    .forEach(id -> everything
                            .groups()
                            .add(new OffsetFetchRequestGroup().setGroupId(id).setTopics(null)));

            sendFromManyClients(everything, 8);

            Await.untilAsserted(() -> {
                try (RawClient reader = RawClient.connect(broker.port())) {
                    assertThat(reader.exchange(everything, 8, OffsetFetchResponseData.class)
                                    .groups())
                            .allMatch(answer ->
                                    answer.errorCode() == 0 && answer.topics().size() == 1);
                }
            });
            assertThat(group.commit(commit("g0", note), 8))
                    .as("a group that is in")
                    .isEqualTo(Errors.NONE);
            group.client()
                    .exchange(
                            new DeleteGroupsRequestData().setGroupsNames(List.of("g0", "g1")),
                            2,
                            DeleteGroupsResponseData.class);
            assertThat(group.commit(commit("new", note), 8)).isEqualTo(Errors.NONE);
        }
    }

    @Test
    void manyClientsNameManyThingsAtOnce() throws Exception {
        try (RawGroup group = new RawGroup(broker.port(), "g")) {
            OffsetFetchRequestData fetch = group.fetchRequest("t");
            List<String> groupIds =
                    IntStream.range(0, 50_000).mapToObj(Integer::toString).toList();

            sendFromManyClients(new DescribeGroupsRequestData().setGroups(groupIds), 0);
            for (int count : List.of(50_000, 120_000)) {
                fetch.topics()
                        .get(0)
                        .setPartitionIndexes(IntStream.range(0, count).boxed().toList());
                sendFromManyClients(fetch, 2);
            }

            assertThat(group.client()
                            .exchange(fetch, 2, OffsetFetchResponseData.class)
                            .errorCode())
                    .isEqualTo(Errors.INVALID_REQUEST.code());
            assertThat(group.state()).isEqualTo("Dead");
        }
    }

    /** Returns when each is answered, or cut off because the others do not read their replies. */
    private void sendFromManyClients(ApiMessage request, int version) throws IOException {
        byte[] frame =
                RawClient.frame(ApiKeys.forId(request.apiKey()), version, 0, RawClient.serialize(request, version));
        List<RawClient> clients = new ArrayList<>();
        while (clients.size() < 30) {
            clients.add(RawClient.connect(broker.port()));
        }
        for (RawClient client : clients) {
            client.sendBytes(frame);
        }
        for (RawClient client : clients) {
            client.isClosedByBroker();
            client.close();
        }
    }

    /** Commits for one group after another until that is refused, and returns those that are in. */
    private static List<String> fillWithOffsets(RawGroup tool, String metadata) throws IOException {
        List<String> groupIds = new ArrayList<>();
        while (tool.commit(commit("g" + groupIds.size(), metadata), 8) != Errors.INVALID_COMMIT_OFFSET_SIZE) {
            groupIds.add("g" + groupIds.size());
            assertThat(groupIds.size()).isLessThan(ENOUGH_TO_FILL_THE_HEAP);
        }
        return groupIds;
    }

    private static OffsetCommitRequestData commit(String groupId, String metadata) {
        OffsetCommitRequestData commit = RawGroup.commitRequest(groupId, "t", 0);
        commit.topics()
                .get(0)
                .setPartitions(IntStream.range(0, PARTITIONS)
                        .mapToObj(index -> new OffsetCommitRequestPartition()
                                .setPartitionIndex(index)
                                .setCommittedMetadata(metadata))
                        .toList());
        return commit;
    }

    @Test
    void aGroupOfHugeSubscriptionsIsBoundedAndNeverCopiedWhole() throws Exception {
        byte[] huge = RawMember.subscription(
                IntStream.range(0, 990_000).mapToObj(index -> "topic" + index).toList());
        try (RawGroup group = new RawGroup(broker.port(), "g")) {
            RawMember leader = group.soleMember();
            int members = 1;
            while (admits(group, huge, members + 1)) {
                assertThat(++members).isLessThan(ENOUGH_TO_FILL_THE_HEAP);
            }
            OffsetDeleteRequestData delete = new OffsetDeleteRequestData().setGroupId("g");

            assertThat(members).isGreaterThan(2);
            assertThat(group.client()
                            .exchange(delete, 0, OffsetDeleteResponseData.class)
                            .errorCode())
                    .isZero();
            assertThat(leader.join(9)).isEqualTo(Errors.NONE);
            assertThat(leader.sync(5).errorCode()).isEqualTo(Errors.UNKNOWN_SERVER_ERROR.code());
            assertThat(leader.heartbeat()).isEqualTo(Errors.REBALANCE_IN_PROGRESS);
        }
    }

    /** The request for a member id is judged as the join itself is, and is never parked. */
    private static boolean admits(RawGroup group, byte[] metadata, int expectedSize) throws IOException {
        RawMember member = group.member();
        member.request().protocols().find("range").setMetadata(metadata);
        member.client().send(member.request(), 9);
        if (member.receiveJoin().errorCode() == Errors.GROUP_MAX_SIZE_REACHED.code()) {
            return false;
        }
        member.sendJoin(9);
        Await.until("the join", () -> group.describe().members().size() == expectedSize);
        return true;
    }
}
