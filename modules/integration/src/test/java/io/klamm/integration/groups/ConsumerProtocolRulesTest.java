package io.klamm.integration.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The consumer protocol's rules, step by step and on the manual clock. */
class ConsumerProtocolRulesTest {
    private static final Duration SESSION = Duration.ofSeconds(45);
    private static final Duration RETENTION = Duration.ofMinutes(2);
    private static final Duration TICK = Duration.ofMillis(1);

    private static TestBroker broker;
    private static int groups;

    private RawGroup group;

    @BeforeAll
    static void start() throws Exception {
        broker = TestBroker.startWithManualClock(Map.of(
                "group.consumer.max.size", "3",
                "group.consumer.assignors", "uniform",
                "offsets.retention.minutes", "" + RETENTION.toMinutes(),
                "offsets.retention.check.interval.ms", "1000",
                "connections.max.idle.ms", "86400000"));
        new Clients(broker.bootstrapServers()).createTopic("t", 2, Map.of());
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

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void eachVersionJoinsAndDescribes(int version) throws IOException {
        RawConsumer member = group.consumer("t");
        member.request().setMemberId(version == 0 ? "" : "mine");

        assertThat(member.heartbeat(version)).isEqualTo(Errors.NONE);

        assertThat(member.told()).containsExactly(0, 1);
        ConsumerGroupDescribeResponseData.DescribedGroup described = group.describeConsumers(version);
        assertThat(described.groupState()).isEqualTo("Stable");
        assertThat(described.members()).singleElement().satisfies(only -> {
            assertThat(only.memberId()).isNotEmpty().isEqualTo(member.request().memberId());
            assertThat(only.assignment()).isEqualTo(only.targetAssignment());
            assertThat(only.memberType()).isEqualTo((byte) (version == 0 ? -1 : 1));
        });
        assertThat(group.state()).as("to DescribeGroups").isEqualTo("Dead");
    }

    @Test
    void aPartitionMovesOnlyOnceItsOwnerHasLetGo() throws IOException {
        RawConsumer first = group.consumer("t").join();
        RawConsumer second = group.consumer("t").join();
        int oldEpoch = first.epoch();

        first.heartbeat();
        second.heartbeat();
        assertThat(first.told()).containsExactly(0);
        assertThat(second.told()).isEmpty();
        assertThat(first.commit("t", 1, oldEpoch, 9)).as("as it lets go").isEqualTo(Errors.NONE);

        first.obey().heartbeat();
        second.heartbeat();
        assertThat(second.told()).containsExactly(1);
        assertThat(first.commit("t", 0, oldEpoch, 9)).as("held throughout").isEqualTo(Errors.NONE);
        assertThat(first.commit("t", 1, oldEpoch, 9)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(first.commit("t", 0, first.epoch() + 1, 9)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(first.commit("t", 0, first.epoch(), 8)).isEqualTo(Errors.UNSUPPORTED_VERSION);
        assertThat(first.fetch(oldEpoch)).isEqualTo(Errors.STALE_MEMBER_EPOCH);
        assertThat(first.fetch(first.epoch())).isEqualTo(Errors.NONE);
        assertThat(group.consumer("t").fetch(1)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        assertThat(group.commit("t", 1)).as("a tool").isEqualTo(Errors.UNKNOWN_MEMBER_ID);

        first.request().setMemberEpoch(oldEpoch);
        assertThat(first.heartbeat()).as("after a lost reply").isEqualTo(Errors.NONE);
        first.request()
                .setMemberEpoch(oldEpoch)
                .setTopicPartitions(second.obey().request().topicPartitions());
        assertThat(first.heartbeat()).isEqualTo(Errors.FENCED_MEMBER_EPOCH);
    }

    @Test
    void aTopicThatIsDeletedAndMadeAnewIsTakenAwayAndGivenAgain() throws Exception {
        Clients clients = new Clients(broker.bootstrapServers());
        clients.createTopic("again", 2, Map.of());
        RawConsumer member = group.consumer();
        member.request().setSubscribedTopicRegex("ag.*");
        Uuid oldId = member.join().request().topicPartitions().get(0).topicId();

        try (Admin admin = clients.admin()) {
            admin.deleteTopics(List.of("again")).all().get();
        }
        Await.until(
                "no partitions",
                () -> member.obey().heartbeat() == Errors.NONE && member.told().isEmpty());
        clients.createTopic("again", 1, Map.of());
        Await.until(
                "the new partition",
                () -> member.obey().heartbeat() == Errors.NONE && member.told().size() == 1);

        assertThat(member.obey().request().topicPartitions().get(0).topicId()).isNotEqualTo(oldId);
    }

    @Test
    void aMemberThatDoesNotLetGoIsRemovedAtItsRebalanceTimeOut() throws IOException {
        RawConsumer stuck = group.consumer("t").join();
        RawConsumer second = group.consumer("t").join();
        stuck.heartbeat();

        broker.advanceClock(RawConsumer.REBALANCE.minus(TICK));
        assertThat(stuck.heartbeat()).isEqualTo(Errors.NONE);
        broker.advanceClock(TICK);

        assertThat(stuck.heartbeat()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        second.heartbeat();
        assertThat(second.told()).containsExactly(0, 1);
    }

    @Test
    void offsetsExpireOneRetentionAfterTheLastSessionEnds() throws IOException {
        RawConsumer member = group.consumer("t").join();
        member.commit("t", 0, member.epoch(), 9);

        pass(SESSION.minus(TICK));
        assertThat(group.describeConsumers(1).groupState()).isEqualTo("Stable");
        pass(TICK);
        assertThat(group.describeConsumers(1).groupState()).isEqualTo("Empty");
        pass(RETENTION.minus(TICK));
        assertThat(group.committed("t")).isEqualTo(5);
        pass(Duration.ofSeconds(2));

        assertThat(group.committed("t")).isEqualTo(RawGroup.NO_OFFSET);
        assertThat(group.describeConsumers(1).errorCode()).isEqualTo(Errors.GROUP_ID_NOT_FOUND.code());
    }

    @Test
    void anInstanceIdPassesOnOnlyOnceItIsReleased() throws IOException {
        RawConsumer old = group.consumer("t");
        RawConsumer next = group.consumer("t");
        old.request().setInstanceId("pod");
        next.request().setInstanceId("pod");
        int epoch = old.join().epoch();
        assertThat(next.heartbeat()).isEqualTo(Errors.UNRELEASED_INSTANCE_ID);

        old.request().setMemberEpoch(-2);
        assertThat(old.heartbeat()).isEqualTo(Errors.NONE);

        assertThat(next.join().epoch()).isEqualTo(epoch);
        assertThat(next.told()).containsExactly(0, 1);
        old.request().setMemberEpoch(epoch);
        assertThat(old.heartbeat()).isEqualTo(Errors.FENCED_INSTANCE_ID);
    }

    @Test
    void refusesBadJoinsAndKeepsNothingOfThem() throws IOException {
        assertThat(joinWith(request -> request.setServerAssignor("range"))).isEqualTo(Errors.UNSUPPORTED_ASSIGNOR);
        assertThat(joinWith(request -> request.setSubscribedTopicRegex("[t")))
                .isEqualTo(Errors.INVALID_REGULAR_EXPRESSION);
        assertThat(joinWith(request -> request.setMemberEpoch(3))).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        List<Consumer<ConsumerGroupHeartbeatRequestData>> flaws = List.of(
                request -> request.setGroupId(""),
                request -> request.setMemberId(""),
                request -> request.setInstanceId(""),
                request -> request.setMemberEpoch(-2),
                request -> request.setMemberEpoch(-3),
                request -> request.setRebalanceTimeoutMs(-1),
                request -> request.setTopicPartitions(null),
                request -> request.setSubscribedTopicNames(null));
        for (Consumer<ConsumerGroupHeartbeatRequestData> flaw : flaws) {
            assertThat(joinWith(flaw)).isEqualTo(Errors.INVALID_REQUEST);
        }
        assertThat(group.describeConsumers(1).errorCode()).isEqualTo(Errors.GROUP_ID_NOT_FOUND.code());
    }

    @Test
    void refusesMembersOfEitherProtocolBeyondTheLimit() throws IOException {
        for (int i = 0; i < 3; i++) {
            group.consumer("t").join();
        }

        assertThat(group.consumer("t").heartbeat()).isEqualTo(Errors.GROUP_MAX_SIZE_REACHED);
        assertThat(group.member("t").join(9)).isEqualTo(Errors.GROUP_MAX_SIZE_REACHED);
    }

    @Test
    void aGroupWhoseAssignmentsItCannotReadStaysClassic() throws IOException {
        RawMember classic = group.soleMember("t");

        assertThat(group.consumer("t").heartbeat()).isEqualTo(Errors.GROUP_ID_NOT_FOUND);

        assertThat(classic.heartbeat()).isEqualTo(Errors.NONE);
        classic.leave(5);
        assertThat(group.consumer("t").heartbeat()).as("once it is empty").isEqualTo(Errors.NONE);
    }

    @Test
    void thePolicyAndTheListOfProtocolsAreHeeded() throws IOException {
        try (TestBroker other = TestBroker.start(Map.of("group.consumer.migration.policy", "upgrade"))) {
            assertThat(migrations(other, "up")).containsExactly(Errors.NONE, Errors.NONE, "Dead");
            other.restart(Map.of("group.consumer.migration.policy", "downgrade"));
            assertThat(migrations(other, "down"))
                    .containsExactly(Errors.GROUP_ID_NOT_FOUND, Errors.NONE, "PreparingRebalance");
            other.restart(Map.of(
                    "group.consumer.migration.policy",
                    "disabled",
                    "group.coordinator.rebalance.protocols",
                    "classic,consumer"));
            assertThat(migrations(other, "off"))
                    .startsWith(Errors.GROUP_ID_NOT_FOUND, Errors.INCONSISTENT_GROUP_PROTOCOL);
            other.restart(Map.of("group.coordinator.rebalance.protocols", "classic"));
            try (RawGroup only = new RawGroup(other.port(), "classic")) {
                assertThat(only.consumer("t").heartbeat()).isEqualTo(Errors.UNSUPPORTED_VERSION);
            }
        }
    }

    /** How a newcomer fares in a classic group and in a consumer group, and the latter's classic state in the end. */
    private static List<Object> migrations(TestBroker broker, String name) throws IOException {
        try (RawGroup classic = new RawGroup(broker.port(), name + "-classic");
                RawGroup modern = new RawGroup(broker.port(), name + "-consumer")) {
            classic.member("t").join(9);
            Errors upgrade = classic.consumer("t").heartbeat();
            RawConsumer last = modern.consumer("t").join();
            RawMember visitor = modern.member("t");
            visitor.request().setGroupInstanceId("pod");
            Errors guest = visitor.join(9);
            last.request().setMemberEpoch(-1);
            last.heartbeat();
            return List.of(upgrade, guest, modern.state());
        }
    }

    private Errors joinWith(Consumer<ConsumerGroupHeartbeatRequestData> change) throws IOException {
        RawConsumer member = group.consumer("t");
        change.accept(member.request());
        return member.heartbeat();
    }

    /** Lets the sweep that falls due finish, and set the next. */
    private void pass(Duration time) throws IOException {
        broker.advanceClock(time);
        group.describe();
    }
}
