package io.klamm.integration.groups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.message.JoinGroupRequestData.JoinGroupRequestProtocol;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is fenced, and what is refused. */
class GroupRulesTest {
    private static final String TOPIC = "t";
    private static final int PARTITIONS = 30;

    private static TestBroker broker;
    private static int groups;

    private RawGroup group;

    @BeforeAll
    static void start() throws Exception {
        broker = TestBroker.start(Map.of("group.max.size", "2", "message.max.bytes", "100000"));
        new Clients(broker.bootstrapServers()).createTopic(TOPIC, PARTITIONS, Map.of());
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @BeforeEach
    void open() throws IOException {
        group = new RawGroup(broker.port(), "group" + groups++);
    }

    @AfterEach
    void close() throws IOException {
        group.close();
    }

    @Test
    void onlyTheCurrentGenerationCommits() throws IOException {
        RawMember first = group.soleMember(TOPIC);
        OffsetCommitRequestData stale = first.commitRequest(TOPIC, 9);
        group.member(TOPIC).sendJoin(9);
        group.awaitRebalance();
        assertThat(first.commit(TOPIC, 1))
                .as("while it gives its partitions up")
                .isEqualTo(Errors.NONE);
        first.join(9);
        assertThat(first.commit(TOPIC, 9)).as("before it has new ones").isEqualTo(Errors.REBALANCE_IN_PROGRESS);
        first.sync(5);

        assertThat(group.commit(stale, 8)).isEqualTo(Errors.ILLEGAL_GENERATION);
        assertThat(group.commit(TOPIC, 9)).as("a tool").isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(group.committed(TOPIC)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 9})
    void aStaticMemberTakesItsSeatBackAndFencesItsPredecessor(int version) throws IOException {
        RawMember old = group.member(TOPIC);
        old.request().setGroupInstanceId("static");
        old.joinAlone();
        RawMember next = group.member(TOPIC);
        next.request().setGroupInstanceId("static");

        next.sendJoin(version);

        JoinGroupResponseData joined = next.receiveJoin();
        assertThat(joined.generationId()).isEqualTo(old.generation());
        assertThat(joined.leader()).isEqualTo(version < 9 ? old.id() : next.id());
        assertThat(joined.skipAssignment()).isEqualTo(version >= 9);
        assertThat(next.sync(5).assignment()).asString(UTF_8).isEqualTo(old.id());
        assertThat(old.heartbeat()).isEqualTo(Errors.FENCED_INSTANCE_ID);
        assertThat(old.commit(TOPIC, 1)).isEqualTo(Errors.FENCED_INSTANCE_ID);
    }

    @Test
    void aMemberBeyondTheMaximumIsRefused() throws IOException {
        group.soleMember();
        group.member().sendJoin(3);
        group.awaitRebalance();

        assertThat(group.member().join(3)).isEqualTo(Errors.GROUP_MAX_SIZE_REACHED);
    }

    @Test
    void aJoinThatDoesNotFitIsRefusedAndDisturbsNobody() throws IOException {
        group.soleMember();
        RawMember otherKind = group.member();
        otherKind.request().setProtocolType("connect");
        RawMember hasty = group.member();
        hasty.request().setSessionTimeoutMs(1);
        RawMember nameless = group.member();
        nameless.request().setGroupId("");
        RawMember versatile = group.member();
        IntStream.range(0, 100)
                .forEach(index ->
                        versatile.request().protocols().add(new JoinGroupRequestProtocol().setName("p" + index)));

        assertThat(otherKind.join(3)).isEqualTo(Errors.INCONSISTENT_GROUP_PROTOCOL);
        assertThat(hasty.join(3)).isEqualTo(Errors.INVALID_SESSION_TIMEOUT);
        assertThat(nameless.join(3)).isEqualTo(Errors.INVALID_GROUP_ID);
        assertThat(versatile.join(3)).isEqualTo(Errors.INVALID_REQUEST);
        assertThat(group.state()).isEqualTo("Stable");
    }

    @Test
    void aGroupThatCannotBeStoredLogsTheKeyToRaise() throws IOException {
        RawMember member = group.member();
        member.request().protocols().find("range").setMetadata(new byte[200_000]);
        member.join(9);

        try (LogCapture log = LogCapture.of("io.klamm.group")) {
            assertThat(member.sync(5).errorCode()).isEqualTo(Errors.UNKNOWN_SERVER_ERROR.code());
            assertThat(log.warnings()).anyMatch(line -> line.contains("max.message.bytes"));
        }
    }

    @Test
    void eachPartitionOfACommitIsJudgedByItself() throws IOException {
        OffsetCommitRequestData request = group.commitRequest(TOPIC, 0);
        request.topics()
                .get(0)
                .setPartitions(List.of(partition(0, 4096), partition(1, 4097), partition(PARTITIONS, 0)));

        OffsetCommitResponseData response = group.client().exchange(request, 8, OffsetCommitResponseData.class);

        assertThat(response.topics().get(0).partitions())
                .extracting(partition -> Errors.forCode(partition.errorCode()))
                .containsExactly(Errors.NONE, Errors.OFFSET_METADATA_TOO_LARGE, Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(group.committed(TOPIC)).isEqualTo(7);
    }

    @Test
    void aCommitBeyondOneBatchStoresNothing() throws IOException {
        OffsetCommitRequestData request = group.commitRequest(TOPIC, 0);
        request.topics()
                .get(0)
                .setPartitions(IntStream.range(0, PARTITIONS)
                        .mapToObj(index -> partition(index, 4096))
                        .toList());

        assertThat(group.commit(request, 8)).isEqualTo(Errors.INVALID_COMMIT_OFFSET_SIZE);
        assertThat(group.state()).isEqualTo("Dead");
    }

    private static OffsetCommitRequestPartition partition(int index, int metadataChars) {
        return new OffsetCommitRequestPartition()
                .setPartitionIndex(index)
                .setCommittedOffset(7)
                .setCommittedMetadata("x".repeat(metadataChars));
    }
}
