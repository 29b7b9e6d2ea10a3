package io.klamm.integration.simulation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.metadata.BrokerStatus;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionImage;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A broker's host: its disk, its links to the others, and the process that runs there, if any. */
final class Machine {
    private static final Duration CONTROLLED_STOP_TIMEOUT = Duration.ofSeconds(2);

    final int id;
    final MemoryDisk disk;

    /** The ids of those that hear nothing from it, once for each cut. */
    final Multiset<Integer> cutOffFrom = HashMultiset.create();

    private final Cluster cluster;
    private @Nullable Life life;

    Machine(int id, Cluster cluster) {
        this.id = id;
        this.cluster = cluster;
        disk = new MemoryDisk(id, cluster.time, cluster.ledger);
    }

    @Nullable
    Life life() {
        return life;
    }

    boolean reaches(Machine other) {
        return !cutOffFrom.contains(other.id);
    }

    void boot() {
        if (life == null) {
            cluster.time.note(id + " boots");
            disk.logs().forEach(MemoryLog::recover);
            life = new Life(cluster, this);
        }
    }

    void kill() {
        if (life != null) {
            life.close();
            life = null;
            disk.crash();
        }
    }

    void stop() {
        if (life != null) {
            cluster.time.note(id + " stops");
            if (life.link.isConnected()) {
                cluster.ensemble.endSession(life.link.session());
            }
            life.close();
            life = null;
            disk.closeCleanly();
        }
    }

    /** Stops once it is in no ISR that has another member, as {@code ControlledShutdown} does. */
    void stopWhenRelieved(Runnable then) {
        Life stopping = requireNonNull(life);
        stopping.registration.update(BrokerStatus::asStopping);
        stopping.whenAnswered(
                stopping.images.await(this::isRelieved, CONTROLLED_STOP_TIMEOUT).handle((image, timeout) -> true),
                ended -> stopping.threads.execute(() -> {
                    stop();
                    then.run();
                }));
    }

    private boolean isRelieved(ClusterImage image) {
        return !image.admitted()
                || image.topics().stream()
                        .flatMap(topic -> topic.partitions().stream())
                        .noneMatch(state -> state.leader() != PartitionImage.NO_LEADER
                                && state.isr().size() > 1
                                && state.isr().contains(id));
    }
}
