package io.klamm.integration.simulation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.klamm.config.BrokerConfig;
import io.klamm.metadata.Assignment;
import io.klamm.metadata.Candidates;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.StateNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Three to five machines with one topic, and the truth about it as ZooKeeper has it. */
final class Cluster {
    static final String TOPIC = "t";

    final Timeline time;
    final Ensemble ensemble = new Ensemble();
    final Ledger ledger;
    final BrokerConfig config;
    final List<Machine> machines;
    final int partitionCount;

    /** How many brokers may have lost data since the cluster was last whole. */
    final int tolerableLosses;

    private final int fewestReplicas;
    private final Map<Integer, StateNode> states = new HashMap<>();

    Cluster(Timeline time) {
        this.time = time;
        int minIsr = time.pick(List.of(1, 2, 2, 2, 3));
        boolean unclean = time.chance(0.1);
        fewestReplicas = time.chance(0.15) ? time.random.nextInt(1, minIsr + 1) : time.random.nextInt(minIsr, 4);
        tolerableLosses = unclean ? Integer.MAX_VALUE : Math.min(minIsr, fewestReplicas) - 1;
        partitionCount = time.random.nextInt(1, 4);
        ledger = new Ledger(time, !unclean);
        config = BrokerConfig.of(Map.of(
                "min.insync.replicas", Integer.toString(minIsr),
                "unclean.leader.election.enable", Boolean.toString(unclean),
                "replica.lag.time.max.ms", "1200",
                "replica.fetch.wait.max.ms", "500",
                "replica.fetch.backoff.ms", "200",
                "replica.socket.timeout.ms", "1000",
                "replica.fetch.max.bytes", Integer.toString(Entry.BYTES * time.pick(List.of(1, 3, 1_000)))));
        machines = IntStream.range(0, time.random.nextInt(3, 6))
                .mapToObj(id -> new Machine(id, this))
                .toList();
        time.note(machines.size() + " brokers, min ISR " + minIsr + (unclean ? ", unclean elections" : ""));
        ensemble.watch(this::observe);
    }

    Machine machine(int id) {
        return machines.get(id);
    }

    /** The processes that are neither dead nor paused. */
    List<Life> running() {
        return machines.stream()
                .map(Machine::life)
                .filter(life -> life != null && life.threads.isRunning())
                .toList();
    }

    void createTopic() {
        List<List<Integer>> replicas =
                Stream.generate(this::anyReplicas).limit(partitionCount).toList();
        ensemble.commit(
                Ensemble.OPERATOR,
                List.of(Write.create(
                        Znodes.topic(TOPIC),
                        TopicNode.of(new Uuid(7, 7), replicas).text())));
    }

    List<Integer> anyReplicas() {
        List<Integer> ids = new ArrayList<>(Lists.transform(machines, machine -> machine.id));
        Collections.shuffle(ids, time.random);
        return List.copyOf(ids.subList(
                0, time.chance(0.5) ? 3 : time.random.nextInt(fewestReplicas, Math.min(4, ids.size()) + 1)));
    }

    int anyPartition() {
        return time.random.nextInt(partitionCount);
    }

    /** Null before its first leader. */
    @Nullable
    StateNode state(int partition) {
        return states.get(partition);
    }

    Assignment assignment(int partition) {
        return parse(TopicNode::parse, requireNonNull(ensemble.read(Znodes.topic(TOPIC))))
                .assignment(partition);
    }

    /** Whether every broker is admitted, and every replica in sync and where it should be. */
    boolean isWhole() {
        List<Life> running = running();
        return running.size() == machines.size()
                && running.stream().allMatch(life -> life.registration.isAdmitted())
                && IntStream.range(0, partitionCount).allMatch(this::isInSync);
    }

    private boolean isInSync(int partition) {
        StateNode state = state(partition);
        if (state == null || state.leader() == PartitionImage.NO_LEADER) {
            return false;
        }
        Assignment assignment = assignment(partition);
        return !assignment.isMoving()
                && state.candidates().canCommit(1)
                && Set.copyOf(state.candidates().isr()).equals(Set.copyOf(assignment.replicas()));
    }

    private void observe(String path, @Nullable Znode before, @Nullable Znode after) {
        time.note(path + " "
                + (after == null ? "is gone" : path.startsWith(Znodes.TOPICS) ? after.text() : "is written"));
        for (int partition = 0; partition < partitionCount && after != null; partition++) {
            if (before != null && path.equals(Znodes.topic(TOPIC))) {
                compare(parse(TopicNode::parse, before).assignment(partition), assignment(partition));
            }
            if (path.equals(Znodes.state(TOPIC, partition))) {
                StateNode next = parse(StateNode::parse, after);
                StateNode last = states.put(partition, next);
                if (last != null) {
                    compare(last, next);
                    checkJoiners(partition, last, next);
                }
            }
        }
    }

    /** One that is not admitted may have died unnoticed, and is dealt with when it comes back. */
    private void checkJoiners(int partition, StateNode last, StateNode next) {
        for (int id : next.candidates().isr()) {
            Life life = machine(id).life();
            MemoryLog log = machine(id).disk.log(new TopicPartition(TOPIC, partition));
            if (!last.candidates().isr().contains(id)
                    && id != next.leader()
                    && life != null
                    && life.registration.isAdmitted()
                    && log != null) {
                ledger.requireComplete(log, Integer.MAX_VALUE);
            }
        }
    }

    private void compare(Assignment last, Assignment next) {
        if (next.isMoving() && !Set.copyOf(next.origin()).equals(Set.copyOf(last.origin()))) {
            time.fail("A cancellation would not lead back to where the move began, from " + last + " to " + next);
        }
    }

    private void compare(StateNode last, StateNode next) {
        if (next.leaderEpoch() < last.leaderEpoch() + (next.leader() == last.leader() ? 0 : 1)) {
            time.fail("The leader epoch does not rise from " + last + " to " + next);
        }
        Candidates were = last.candidates();
        int leader = next.leader();
        if (next.leaderEpoch() == last.leaderEpoch()) {
            int growth = next.candidates().isr().size() - were.isr().size();
            if (growth != 0) {
                time.count(growth > 0 ? Reached.ISR_GROWTH : Reached.ISR_SHRINK);
            }
        } else if (leader == PartitionImage.NO_LEADER) {
            time.count(Reached.NO_LEADER);
        } else if (were.doubted().contains(leader)) {
            time.count(Reached.ELECTION_FROM_DOUBTED);
        } else if (were.eligible().contains(leader)) {
            time.count(Reached.ELECTION_FROM_ELIGIBLE);
        } else {
            time.count(were.isr().contains(leader) ? Reached.ELECTION_FROM_ISR : Reached.ELECTION_FROM_OUTSIDE);
        }
    }

    private interface Parser<T> {
        T parse(@Nullable String text) throws BadZnodeException;
    }

    private static <T> T parse(Parser<T> parser, Znode node) {
        try {
            return parser.parse(node.text());
        } catch (BadZnodeException e) {
            throw new AssertionError("A plan wrote " + node.text(), e);
        }
    }
}
