package io.klamm.integration.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Sessions, deadlines and retention on the manual clock. An alarm that falls due is in its shard's queue when the clock
 * has moved, so the next request sees what it did.
 */
class GroupClockTest {
    private static final Duration TICK = Duration.ofMillis(1);
    private static final Duration RETENTION = Duration.ofMinutes(2);
    private static final Duration SWEEP = Duration.ofSeconds(10);

    private static TestBroker broker;
    private static int groups;

    private RawGroup group;

    @BeforeAll
    static void start() throws Exception {
        broker = TestBroker.startWithManualClock(Map.of(
                "offsets.retention.minutes", "" + RETENTION.toMinutes(),
                "offsets.retention.check.interval.ms", "" + SWEEP.toMillis(),
                "connections.max.idle.ms", "86400000"));
        Clients clients = new Clients(broker.bootstrapServers());
        clients.createTopic("read", 1, Map.of());
        clients.createTopic("dropped", 1, Map.of());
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
    void aSessionEndsOneTimeOutAfterTheLastHeartbeat() throws IOException {
        RawMember member = group.soleMember("read");
        member.commit("read", 1);
        broker.advanceClock(RawMember.SESSION.minus(TICK));
        assertThat(member.heartbeat()).isEqualTo(Errors.NONE);
        broker.advanceClock(RawMember.SESSION.minus(TICK));
        assertThat(group.state()).isEqualTo("Stable");

        broker.advanceClock(TICK);

        assertThat(group.state()).isEqualTo("Empty");
        assertThat(member.commit("read", 2)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
    void aParkedJoinOutlivesItsSession(int version) throws IOException {
        RawMember slow = group.soleMember();
        RawMember parked = group.member();
        parked.sendJoin(version);
        group.awaitRebalance();

        pass(RawMember.SESSION.multipliedBy(2), slow);

        assertThat(slow.join(9)).isEqualTo(Errors.NONE);
        assertThat(parked.receiveJoin().generationId()).isEqualTo(slow.generation());
    }

    @Test
    void aMemberThatOnlyHeartbeatsIsLeftOutAtTheRebalanceDeadline() throws IOException {
        RawMember stuck = group.soleMember();
        RawMember newcomer = group.member();
        newcomer.sendJoin(9);
        group.awaitRebalance();
        pass(RawMember.REBALANCE.minus(SWEEP), stuck);
        assertThat(stuck.heartbeat()).isEqualTo(Errors.REBALANCE_IN_PROGRESS);

        broker.advanceClock(SWEEP);

        assertThat(newcomer.receiveJoin().members()).hasSize(1);
        assertThat(stuck.heartbeat()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @Test
    void aLeaderThatNeverAssignsIsRemoved() throws IOException {
        RawMember leader = group.member();
        leader.join(9);

        pass(RawMember.REBALANCE, leader);

        assertThat(leader.heartbeat()).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
    }

    @Test
    void offsetsExpireOneRetentionAfterTheGroupEmpties() throws IOException {
        RawMember member = group.soleMember("read");
        member.commit("read", 5);
        pass(RETENTION.multipliedBy(2), member);
        member.leave(5);
        pass(RETENTION.minus(SWEEP));
        assertThat(group.committed("read")).isEqualTo(5);

        pass(SWEEP.multipliedBy(2));

        assertThat(group.committed("read")).isEqualTo(RawGroup.NO_OFFSET);
        assertThat(group.state()).isEqualTo("Dead");
    }

    @Test
    void offsetsOfATopicThatNobodyReadsExpireOnlyOnceTheGroupIsStable() throws IOException {
        RawMember member = group.soleMember("read");
        member.commit("read", 5);
        member.commit("dropped", 6);
        assertThat(member.join(9)).isEqualTo(Errors.NONE);
        pass(RETENTION.plus(SWEEP), member);
        assertThat(group.state()).isEqualTo("CompletingRebalance");
        assertThat(group.committed("dropped")).isEqualTo(6);

        member.sync(5);
        pass(SWEEP, member);

        assertThat(group.committed("dropped")).isEqualTo(RawGroup.NO_OFFSET);
        assertThat(group.committed("read")).isEqualTo(5);
    }

    @Test
    void anOldClientChoosesItsOwnRetention() throws IOException {
        group.commit(group.commitRequest("read", 5).setRetentionTimeMs(RETENTION.toMillis() * 2), 4);
        pass(RETENTION.plus(SWEEP));
        assertThat(group.committed("read")).isEqualTo(5);

        pass(RETENTION);

        assertThat(group.committed("read")).isEqualTo(RawGroup.NO_OFFSET);
    }

    /** Lets each sweep finish, and set the next, before the clock moves on. */
    private void pass(Duration time, RawMember... heartbeating) throws IOException {
        for (long step = 0; step < time.dividedBy(SWEEP); step++) {
            broker.advanceClock(SWEEP);
            group.describe();
            for (RawMember member : heartbeating) {
                member.heartbeat();
            }
        }
    }
}
