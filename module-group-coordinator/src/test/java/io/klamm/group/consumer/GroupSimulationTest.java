package io.klamm.group.consumer;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.group.state.Committer;
import io.klamm.group.state.Membership;
import io.klamm.metadata.PartitionId;
import io.klamm.seeds.Seeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroupMember;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

/** Consumers of both protocols that come and go at random, with lost replies, failed writes and changing topics. */
class GroupSimulationTest {
    private static final List<String> TOPICS = List.of("a", "b", "c");

    @Test
    void noPartitionHasTwoOwnersAndTheGroupSettles() {
        Multiset<String> seen = HashMultiset.create();
        Seeds.forEach(200, random -> {
            World world = new World(random, seen);
            for (int step = 0; step < 250; step++) {
                world.step();
            }
            world.settle();
            world.fallSilent();
        });
        assertThat(seen).as("what the runs have reached").contains("upgrade", "downgrade", "old epoch commits");
    }

    @Test
    void aCrowdThatJoinsRewritesTargetsInLinearNumber() {
        int members = 1000;
        SimulatedCoordinator coordinator = new SimulatedCoordinator(new Random(0));
        coordinator.grow("a", members);
        List<SimulatedConsumer> crowd = IntStream.range(0, members)
                .mapToObj(i -> new SimulatedConsumer(coordinator, "m" + i, null, List.of("a"), false, "range"))
                .toList();
        crowd.forEach(member -> member.act(false));
        coordinator.advance(Targets.INTERVAL_MS);
        for (int round = 0; round < 4; round++) {
            crowd.forEach(member -> member.act(false));
        }

        assertThat(coordinator.group.state()).isEqualTo(GroupState.STABLE);
        assertThat(crowd).allMatch(member -> member.owned.size() == 1);
        assertThat(coordinator.targetsWritten).isLessThan(10 * members);
    }

    private static final class World {
        private final Random random;
        private final Multiset<String> seen;
        private final SimulatedCoordinator coordinator;
        private final List<SimulatedClient> clients = new ArrayList<>();
        private final boolean cooperative;
        private final int failOverPercent;
        private int consumerPercent;
        private int nextId;

        World(Random random, Multiset<String> seen) {
            this.random = random;
            this.seen = seen;
            coordinator = new SimulatedCoordinator(random);
            coordinator.writesFail = random.nextBoolean();
            cooperative = random.nextBoolean();
            failOverPercent = Seeds.pick(random, List.of(0, 3, 3, 100));
            TOPICS.forEach(topic -> coordinator.grow(topic, 1 + random.nextInt(5)));
            for (int left = Seeds.pick(random, List.of(2, 3, 4, 11)); left > 0; left--) {
                clients.add(start(random.nextInt(3) == 0 ? "instance" + left : null, someTopics()));
            }
        }

        private SimulatedClient start(String instanceId, List<String> topics) {
            return random.nextInt(100) < consumerPercent
                    ? new SimulatedConsumer(
                            coordinator,
                            newId(),
                            instanceId,
                            topics,
                            random.nextInt(3) == 0,
                            random.nextInt(3) == 0 ? "range" : null)
                    : new SimulatedClassic(
                            coordinator, instanceId, topics, cooperative, this::newId, this::leaveOutAbsentees);
        }

        private String newId() {
            return "m" + nextId++;
        }

        private List<String> someTopics() {
            return TOPICS.stream().filter(topic -> random.nextInt(4) > 0).toList();
        }

        /** The classic protocol gives away the partitions of a static member that misses a join. */
        private void leaveOutAbsentees(int generation) {
            if (coordinator.group.state() == GroupState.COMPLETING_REBALANCE) {
                clients.stream().filter(client -> client.epoch != generation).forEach(client -> client.owned.clear());
            }
        }

        void step() {
            GroupType before = coordinator.group.type();
            boolean wasOwning = clients.stream().anyMatch(client -> !client.owned.isEmpty());
            doSomething(random.nextInt(clients.size()), random.nextInt(100));
            if (wasOwning && coordinator.group.type() != before) {
                seen.add(before == GroupType.CLASSIC ? "upgrade" : "downgrade");
            }
            checkOwners();
            if (random.nextInt(5) == 0) {
                coordinator.log.compact(random);
            }
            checkReplay();
            if (random.nextInt(100) < failOverPercent) {
                coordinator.failOver();
                clients.forEach(SimulatedClient::coordinatorMoved);
            }
        }

        private void doSomething(int index, int dice) {
            SimulatedClient client = clients.get(index);
            if (dice < 8 && client instanceof SimulatedConsumer slow) {
                slow.heartbeat(false);
            } else if (dice < 81) {
                client.act(random.nextInt(10) == 0);
            } else if (dice < 88) {
                if (random.nextInt(5) > 0) {
                    client.close();
                }
                // A classic group does not heed the new topics of a static member that comes back.
                clients.set(index, start(client.instanceId, client.instanceId == null ? someTopics() : client.topics));
            } else if (dice < 90 && (client.instanceId == null || client instanceof SimulatedConsumer)) {
                client.subscribe(client.instanceId == null ? someTopics() : client.topics);
            } else if (dice < 92) {
                consumerPercent = Seeds.pick(random, List.of(0, 0, 50, 100));
            } else if (dice < 94) {
                changeTopic(Seeds.pick(random, TOPICS));
            } else {
                coordinator.advance(random.nextInt(SimulatedCoordinator.SESSION_MS / 3));
            }
        }

        private void changeTopic(String topic) {
            if (random.nextBoolean()) {
                coordinator.delete(topic);
            }
            if (random.nextInt(3) > 0) {
                coordinator.grow(topic, 1 + random.nextInt(3));
            }
        }

        /** One that was removed reads on until it hears of it, but cannot commit. */
        private void checkOwners() {
            Set<String> members = memberIds(coordinator.group);
            Set<PartitionId> taken = new HashSet<>();
            for (SimulatedClient client : clients) {
                Committer committer = new Committer(
                        client.memberId, client.instanceId, client.epoch, true, List.copyOf(client.owned));
                if (client.owned.isEmpty()) {
                    continue;
                }
                if (!members.contains(client.memberId)) {
                    assertNotEquals(Errors.NONE, coordinator.group.admitCommit(committer, 0));
                    continue;
                }
                client.owned.forEach(partition -> assertTrue(taken.add(partition), "one owner for each partition"));
                if (client instanceof SimulatedConsumer) {
                    checkCommit(committer);
                }
            }
        }

        private void checkCommit(Committer committer) {
            Member member = coordinator.group.asConsumerGroup().group().roster.member(committer.memberId());
            assertEquals(Errors.NONE, coordinator.group.admitCommit(committer, 0), "an owner's commit");
            if (member.holding().epoch() > committer.generation()) {
                seen.add("old epoch commits");
            }
        }

        private static Set<String> memberIds(EitherProtocol group) {
            ConsumerGroup consumer = group.asConsumerGroup();
            // One whose removal was cut short has no holding, and is fenced.
            return consumer != null
                    ? consumer.group().roster.members().stream()
                            .filter(member -> member.holding().epoch() != 0)
                            .map(member -> member.id)
                            .collect(toSet())
                    : group.describe().members().stream()
                            .map(DescribedGroupMember::memberId)
                            .collect(toSet());
        }

        private void checkReplay() {
            EitherProtocol live = coordinator.group;
            EitherProtocol loaded = coordinator.loaded();
            assertEquals(live.type(), loaded.type());
            if (live.type() == GroupType.CONSUMER) {
                assertEquals(contents(live), contents(loaded));
            } else if (live.state() == GroupState.STABLE) {
                assertEquals(
                        new HashSet<>(live.describe().members()),
                        new HashSet<>(loaded.describe().members()));
                assertEquals(live.lastRebalance(), loaded.lastRebalance());
            }
        }

        private static List<Object> contents(EitherProtocol membership) {
            ConsumerState group = membership.asConsumerGroup().group();
            Roster roster = group.roster;
            List<Object> contents = new ArrayList<>(Arrays.asList(
                    group.head,
                    group.assigned,
                    membership.state(),
                    roster.size(),
                    roster.isOneGeneration(),
                    roster.sizeBytes() - roster.interests.sizeBytes(),
                    membership.subscribedAmong(Set.copyOf(TOPICS))));
            for (Member member : roster.entries()) {
                Member instance = member.joined == null ? null : roster.getInstance(member.joined.instanceId());
                contents.add(Arrays.asList(
                        member.id, member.joined, member.target, member.held, instance == null ? null : instance.id));
                member.target().forEach(partition -> contents.add(roster.holders(partition)));
            }
            return contents;
        }

        /** Long enough for those who went without a word to be removed. */
        void settle() {
            coordinator.writesFail = false;
            for (int round = 0; round < 70; round++) {
                clients.forEach(client -> client.act(false));
                checkOwners();
                coordinator.advance(1000);
            }
            Set<PartitionId> all = new HashSet<>();
            Set<PartitionId> owned = new HashSet<>();
            for (SimulatedClient client : clients) {
                Set<PartitionId> subscribed = partitionsOf(client.topics);
                assertThat(subscribed).containsAll(client.owned);
                all.addAll(subscribed);
                owned.addAll(client.owned);
            }
            boolean anyConsumer = clients.stream().anyMatch(client -> client instanceof SimulatedConsumer);
            assertThat(coordinator.group.type()).isEqualTo(anyConsumer ? GroupType.CONSUMER : GroupType.CLASSIC);
            assertThat(coordinator.group.state()).isEqualTo(GroupState.STABLE);
            assertThat(owned).isEqualTo(all);
            checkReplay();
        }

        private Set<PartitionId> partitionsOf(List<String> topics) {
            return topics.stream()
                    .map(coordinator.topics()::topic)
                    .filter(Objects::nonNull)
                    .flatMap(topic -> topic.partitions().stream()
                            .map(partition -> new PartitionId(topic.id(), partition.index())))
                    .collect(toSet());
        }

        void fallSilent() {
            coordinator.advance(Duration.ofHours(1).toMillis());
            assertThat(coordinator.group.state()).isEqualTo(GroupState.EMPTY);
            assertThat(coordinator.group.wakeAtMs()).isEqualTo(Membership.NEVER);

            coordinator.writeInParts(coordinator.group.tombstones());
            coordinator.log.compactAll();
            assertThat(coordinator.group.isBlank()).isTrue();
            assertThat(coordinator.log.records()).isEmpty();
        }
    }
}
