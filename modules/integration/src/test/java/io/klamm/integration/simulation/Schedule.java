package io.klamm.integration.simulation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.klamm.controller.plan.Election;
import io.klamm.metadata.znode.StateNode;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One run: a storm of faults under load, and then a calm in which the cluster must heal. */
final class Schedule {
    private static final int STORM_MS = 10_000;
    private static final int MAX_FAULTS = 40;
    private static final int HEALING_MS = 60_000;
    private static final int LOOK_EVERY_MS = 250;

    private final Timeline time;
    private final Cluster cluster;
    private final Users users;
    private final Faults faults;
    private boolean stormy = true;
    private int faultsLeft = MAX_FAULTS;

    Schedule(Random random, Multiset<Reached> reached) {
        time = new Timeline(random, reached);
        cluster = new Cluster(time);
        users = new Users(cluster);
        faults = new Faults(cluster, users);
    }

    /** Returns the journal. A failure carries it as a suppressed exception. */
    List<String> run() {
        try {
            storm();
            heal();
            return time.journal();
        } catch (RuntimeException | AssertionError failure) {
            failure.addSuppressed(new AssertionError("The journal:\n" + String.join("\n", time.journal())));
            throw failure;
        }
    }

    private void storm() {
        cluster.machines.forEach(machine -> time.after(time.spanMs(100), machine::boot));
        time.after(time.spanMs(200), cluster::createTopic);
        time.mishapRate(time.pick(List.of(0.0, 0.005, 0.02, 0.08)));
        repeat(
                time.pick(List.of(80, 200, 600)),
                () -> users.produce(cluster.anyPartition(), time.chance(0.8), () -> {}));
        repeat(100, () -> users.askForEnd(cluster.anyPartition()));
        repeat(
                time.pick(List.of(300, 3_000)),
                () -> time.pick(cluster.machines).disk.logs().forEach(MemoryLog::flush));
        repeat(time.pick(List.of(600, 1_200, 2_400)), this::strike);
        // Races hide in the moments after a change.
        double followUpRate = time.pick(List.of(0.0, 0.05, 0.15));
        cluster.ensemble.watch((path, before, after) -> {
            if (time.chance(followUpRate)) {
                time.after(time.spanMs(50), this::strike);
            }
        });
        time.runFor(STORM_MS);
        stormy = false;
        time.mishapRate(0);
        time.note("the storm is over");
        time.runFor(Faults.LONGEST_MS);
    }

    private void strike() {
        if (stormy && faultsLeft-- > 0) {
            faults.strike();
        }
    }

    private void repeat(int longestPauseMs, Runnable action) {
        time.after(time.random.nextInt(longestPauseMs), () -> {
            if (stormy) {
                action.run();
                repeat(longestPauseMs, action);
            }
        });
    }

    private void heal() {
        await("every replica to be in sync", () -> {
            IntStream.range(0, cluster.partitionCount).forEach(this::electIfStillborn);
            return cluster.isWhole();
        });
        for (int index = 0; index < cluster.partitionCount; index++) {
            int partition = index;
            AtomicBoolean acknowledged = new AtomicBoolean();
            await("partition " + partition + " to take a record", () -> {
                if (!acknowledged.get()) {
                    users.produce(partition, true, () -> acknowledged.set(true));
                }
                return acknowledged.get();
            });
        }
        await(
                "the replicas to agree",
                () -> cluster.isWhole()
                        && IntStream.range(0, cluster.partitionCount).allMatch(this::agrees));
        for (int partition = 0; partition < cluster.partitionCount; partition++) {
            users.askForEnd(partition);
            for (int id : cluster.assignment(partition).replicas()) {
                cluster.ledger.requireComplete(requireNonNull(log(id, partition)), Integer.MAX_VALUE);
            }
        }
        time.runFor(0);
    }

    /**
     * A partition that has never reached its min ISR has fewer candidates than that. Once their disks are wiped, the
     * controller cannot tell that nothing was committed, and leaves the election to an operator.
     */
    private void electIfStillborn(int partition) {
        StateNode state = cluster.state(partition);
        if (state != null && state.candidates().all().isEmpty() && !cluster.ledger.hasCommits(partition)) {
            cluster.running().forEach(life -> users.elect(life, partition, Election::unclean));
        }
    }

    private void await(String what, BooleanSupplier condition) {
        for (int waitedMs = 0; !condition.getAsBoolean(); waitedMs += LOOK_EVERY_MS) {
            if (waitedMs >= HEALING_MS) {
                time.fail("The cluster does not heal: it waits for " + what + ", with "
                        + Lists.transform(cluster.machines, machine -> machine.disk.logs()));
            }
            time.runFor(LOOK_EVERY_MS);
        }
    }

    /** Whether each replica has what the leader has and knows it to be committed, and no other broker has a folder. */
    private boolean agrees(int partition) {
        MemoryLog leader = log(requireNonNull(cluster.state(partition)).leader(), partition);
        List<Integer> replicas = cluster.assignment(partition).replicas();
        return leader != null
                && cluster.machines.stream().allMatch(machine -> {
                    MemoryLog log = log(machine.id, partition);
                    return replicas.contains(machine.id) ? log != null && isCopyOf(leader, log) : log == null;
                });
    }

    /** A replica may start later, after a deletion that only a deposed leader took. */
    private static boolean isCopyOf(MemoryLog leader, MemoryLog log) {
        return log.highWatermark() == leader.endOffset()
                && log.startOffset() >= leader.startOffset()
                && Iterables.elementsEqual(log.entriesFrom(log.startOffset()), leader.entriesFrom(log.startOffset()));
    }

    private @Nullable MemoryLog log(int brokerId, int partition) {
        return cluster.machine(brokerId).disk.log(new TopicPartition(Cluster.TOPIC, partition));
    }
}
