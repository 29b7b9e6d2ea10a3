package io.klamm.group.classic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.coordinator.machine.Alarm;
import io.klamm.coordinator.machine.Reply;
import io.klamm.core.time.Clock;
import io.klamm.core.time.ManualClock;
import io.klamm.group.records.ClassicSnapshot;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.records.ClassicSnapshot.Seat;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Committer;
import io.klamm.group.state.Membership;
import io.klamm.group.state.MemoryBudget;
import io.klamm.group.state.PlainTurn;
import io.klamm.seeds.Seeds;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroupMember;
import org.apache.kafka.common.message.JoinGroupRequestData.JoinGroupRequestProtocol;
import org.apache.kafka.common.message.JoinGroupResponseData.JoinGroupResponseMember;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.message.SyncGroupRequestData.SyncGroupRequestAssignment;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

/** Members that act at random, with writes that fail and coordinators that take over from the log. */
class ClassicGroupPropertyTest {
    @Test
    void keepsItsPromisesAndEndsEmpty() {
        AtomicInteger assignmentsChecked = new AtomicInteger();
        Seeds.forEach(400, random -> {
            World world = new World(random);
            for (int step = 0; step < 150; step++) {
                world.step();
            }
            world.fallSilent();
            assignmentsChecked.addAndGet(world.assignmentsChecked);
        });
        assertThat(assignmentsChecked).as("groups get as far as assignments").hasPositiveValue();
    }

    private static final class Client {
        private final String instanceId;
        private String memberId = "";
        private int generation = -1;
        private List<String> followers = List.of();

        Client(String instanceId) {
            this.instanceId = instanceId;
        }
    }

    private static final class World implements PlainTurn {
        private static final int SESSION_MS = 10_000;
        private static final int MAX_SIZE = 4;
        private static final List<List<String>> OFFERS =
                List.of(List.of("a"), List.of("a", "b"), List.of("b", "a"), List.of("b"));
        private static final List<ClassicRules> RULES = List.of(rules(0), rules(3000));

        private final Random random;
        private final ClassicRules rules;
        private final List<Client> clients =
                Stream.of(null, null, null, "x", "x", "y").map(Client::new).toList();
        private final Set<Object> unanswered = new HashSet<>();
        private final Map<Integer, String> protocolByGeneration = new HashMap<>();
        private ClassicGroup group;
        private ClassicSnapshot stored;
        private long nowMs;
        private int nextId;
        private int assignmentsChecked;

        World(Random random) {
            this.random = random;
            rules = Seeds.pick(random, RULES);
            group = new ClassicGroup("g", rules);
        }

        private static ClassicRules rules(int initialDelayMs) {
            Clock clock = new ManualClock(0);
            BrokerConfig config = BrokerConfig.of(
                    Map.of("group.initial.rebalance.delay.ms", "" + initialDelayMs, "group.max.size", "" + MAX_SIZE));
            return new ClassicRules(new LiveConfig(config), new MemoryBudget(1 << 20, clock), clock);
        }

        void step() {
            Client client = Seeds.pick(random, clients);
            int dice = random.nextInt(100);
            if (dice < 35) {
                join(client);
            } else if (dice < 65) {
                sync(client);
            } else if (dice < 78) {
                heartbeat(client);
            } else if (dice < 82) {
                String leaver = client.memberId;
                group.leave(List.of(new MemberIdentity().setMemberId(leaver)), this);
                assertThat(memberIds(group)).doesNotContain(leaver);
            } else if (dice < 85) {
                client.memberId = "";
            } else if (dice < 98) {
                advance(random.nextInt(SESSION_MS / 2));
            } else {
                failOver();
            }
            check();
        }

        private void join(Client client) {
            boolean isNew = client.memberId.isEmpty();
            String id = isNew ? "m" + nextId++ : client.memberId;
            List<String> offer = Seeds.pick(random, OFFERS);
            Protocols protocols = Protocols.of(offer.stream()
                    .map(name -> new JoinGroupRequestProtocol().setName(name).setMetadata(name.getBytes(UTF_8)))
                    .toList());
            Profile profile = new Profile(id, client.instanceId, "c", "/h", 3000 + random.nextInt(12_000), SESSION_MS);
            JoinRequest request = new JoinRequest(
                    profile, isNew, "consumer", protocols, random.nextBoolean(), random.nextBoolean(), null);
            Reply<JoinResult> reply = result -> joined(client, offer, result);
            group.join(request, once(reply), this);
        }

        private void joined(Client client, List<String> offer, JoinResult result) {
            boolean unknown = result.error() == Errors.UNKNOWN_MEMBER_ID || result.error() == Errors.FENCED_INSTANCE_ID;
            client.memberId = unknown ? "" : result.memberId();
            if (result.error() != Errors.NONE) {
                return;
            }
            client.generation = result.generation();
            client.followers = result.members().stream()
                    .map(JoinGroupResponseMember::memberId)
                    .toList();
            assertThat(result.protocol())
                    .isIn(offer)
                    .isEqualTo(protocolByGeneration.computeIfAbsent(result.generation(), first -> result.protocol()));
            assertThat(client.followers.contains(result.memberId()))
                    .as("only the leader is told the members")
                    .isEqualTo(result.memberId().equals(result.leaderId()));
        }

        private void sync(Client client) {
            String id = client.memberId;
            int generation = client.generation;
            SyncGroupRequestData request = new SyncGroupRequestData()
                    .setMemberId(id)
                    .setGroupInstanceId(client.instanceId)
                    .setGenerationId(generation);
            client.followers.forEach(follower -> request.assignments()
                    .add(new SyncGroupRequestAssignment()
                            .setMemberId(follower)
                            .setAssignment((follower + "@" + generation).getBytes(UTF_8))));
            Reply<SyncResult> reply = result -> {
                if (result.error() == Errors.NONE) {
                    assignmentsChecked++;
                    assertThat(stored.generation())
                            .as("stored before it is told")
                            .isEqualTo(generation);
                    assertThat(stored.seats())
                            .filteredOn(seat -> seat.profile().memberId().equals(id))
                            .extracting(Seat::assignment)
                            .containsExactly(result.assignment());
                }
            };
            group.sync(request, once(reply), this);
        }

        private void heartbeat(Client client) {
            boolean member = memberIds(group).contains(client.memberId);
            Errors error = group.heartbeat(client.memberId, client.instanceId, client.generation, this);
            if (!member) {
                assertThat(error).isIn(Errors.UNKNOWN_MEMBER_ID, Errors.FENCED_INSTANCE_ID);
                assertThat(group.admitCommit(
                                new Committer(
                                        client.memberId,
                                        client.instanceId,
                                        Math.max(0, client.generation),
                                        true,
                                        List.of()),
                                nowMs))
                        .isEqualTo(error);
            }
        }

        private void advance(long byMs) {
            long untilMs = nowMs + byMs;
            for (int wakes = 0; group.wakeAtMs() <= untilMs; wakes++) {
                assertThat(wakes).as("alarms in a row").isLessThan(100);
                nowMs = Math.max(nowMs, group.wakeAtMs());
                group.wake(this);
                check();
            }
            nowMs = untilMs;
        }

        /** The coordinator refuses what is open, and a generation that was never stored may be numbered again. */
        private void failOver() {
            unanswered.clear();
            protocolByGeneration.clear();
            group = loaded();
            group.resume(this);
        }

        private ClassicGroup loaded() {
            ClassicGroup fresh = new ClassicGroup("g", rules);
            fresh.replay(new GroupRecord.Classic("g", stored));
            return fresh;
        }

        private void check() {
            List<DescribedGroupMember> members = group.describe().members();
            assertThat(members).hasSizeLessThanOrEqualTo(MAX_SIZE);
            assertThat(members.isEmpty()).isEqualTo(group.state() == GroupState.EMPTY);
            assertThat(members.stream()
                            .map(DescribedGroupMember::groupInstanceId)
                            .filter(id -> id != null))
                    .doesNotHaveDuplicates();
            if (group.state() == GroupState.STABLE) {
                assertThat(members)
                        .containsExactlyInAnyOrderElementsOf(loaded().describe().members());
                assertThat(unanswered).as("requests parked in a stable group").isEmpty();
            }
        }

        void fallSilent() {
            advance(Duration.ofHours(1).toMillis());
            assertThat(unanswered).isEmpty();
            assertThat(group.state()).isEqualTo(GroupState.EMPTY);
            assertThat(group.wakeAtMs()).isEqualTo(Membership.NEVER);
            assertThat(group.sizeBytes())
                    .isEqualTo(MemoryBudget.sizeOf(group.protocolType()) + MemoryBudget.sizeOf(group.lastRebalance()));
        }

        private <T> Reply<T> once(Reply<T> reply) {
            Object ticket = new Object();
            unanswered.add(ticket);
            return answer -> {
                assertThat(unanswered.remove(ticket)).as("answered once").isTrue();
                reply.send(answer);
            };
        }

        private static List<String> memberIds(ClassicGroup group) {
            return group.describe().members().stream()
                    .map(DescribedGroupMember::memberId)
                    .toList();
        }

        @Override
        public Errors write(List<GroupRecord> records) {
            if (random.nextInt(12) == 0) {
                return Errors.COORDINATOR_NOT_AVAILABLE;
            }
            stored = ((GroupRecord.Classic) records.get(0)).value();
            group.replay(records.get(0));
            return Errors.NONE;
        }

        @Override
        public long nowMs() {
            return nowMs;
        }

        @Override
        public long wallMs() {
            return nowMs;
        }

        @Override
        public void wakeBy(Alarm<GroupRecord> alarm, long atMs) {
            throw new AssertionError("Only the shard sets alarms");
        }

        @Override
        public void cancel(Alarm<GroupRecord> alarm) {
            throw new AssertionError("Only the shard sets alarms");
        }
    }
}
