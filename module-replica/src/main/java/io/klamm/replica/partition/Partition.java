package io.klamm.replica.partition;

import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.log.Log;
import io.klamm.metadata.PartitionImage;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * One replica on this broker: its log, whether it leads, and who waits for it to change. Any thread may call it; only
 * {@link Replicas} changes its role. Its monitor guards the watchers.
 */
public final class Partition {
    /** Stands for the leader epoch while this broker does not lead, and for none in a request. */
    public static final int NO_EPOCH = -1;

    /** Waits for the next change: of the high watermark, the log's start, or the role. */
    public interface Watcher {
        /** Called once for each {@link #watch}, outside any lock, on the thread that made the change. */
        void changed();
    }

    /** @param alone whether the ISR holds no other broker */
    private record Role(int leaderEpoch, int replicaCount, boolean alone) {
        static final Role NOT_LEADING = new Role(NO_EPOCH, 0, false);
    }

    private final TopicIdPartition id;
    private final Log log;
    private volatile Role role = Role.NOT_LEADING;
    private volatile long version;
    private @Nullable Set<Watcher> watchers;

    Partition(TopicIdPartition id, Log log) {
        this.id = id;
        this.log = log;
    }

    public TopicIdPartition id() {
        return id;
    }

    public Log log() {
        return log;
    }

    public int leaderEpoch() {
        return role.leaderEpoch();
    }

    void lead(PartitionImage state) {
        if (state.leaderEpoch() != leaderEpoch()) {
            log.lead(state.leaderEpoch());
        }
        role = new Role(
                state.leaderEpoch(), state.replicas().size(), state.isr().size() <= 1);
        if (role.alone()) {
            log.advanceHighWatermark(log.endOffset());
        }
        changed();
    }

    void resign() {
        role = Role.NOT_LEADING;
        log.resign();
        changed();
    }

    /** Why a client that believes in {@code clientEpoch} cannot be served here, or {@code NONE}. */
    public Errors checkLeader(int clientEpoch) {
        int epoch = leaderEpoch();
        if (epoch == NO_EPOCH) {
            return Errors.NOT_LEADER_OR_FOLLOWER;
        }
        if (!log.isOnline()) {
            return Errors.KAFKA_STORAGE_ERROR;
        }
        if (clientEpoch == NO_EPOCH || clientEpoch == epoch) {
            return Errors.NONE;
        }
        return clientEpoch < epoch ? Errors.FENCED_LEADER_EPOCH : Errors.UNKNOWN_LEADER_EPOCH;
    }

    /** Records that are stored are committed too, because a leader takes none unless it is the whole ISR. */
    public AppendResult append(ByteBuffer records, AppendOrigin origin, boolean acksAll, Blocking blocking) {
        return append(role, records, origin, acksAll, blocking);
    }

    /** Appends for a coordinator, unless the epoch in which it loaded its state is over. */
    AppendResult appendInEpoch(int leaderEpoch, ByteBuffer records) {
        Role now = role;
        return append(
                now.leaderEpoch() == leaderEpoch ? now : Role.NOT_LEADING,
                records,
                AppendOrigin.COORDINATOR,
                true,
                Blocking.ALLOWED);
    }

    private AppendResult append(Role now, ByteBuffer records, AppendOrigin origin, boolean acksAll, Blocking blocking) {
        if (now.leaderEpoch() == NO_EPOCH) {
            return refused(Errors.NOT_LEADER_OR_FOLLOWER, "this broker does not lead it");
        }
        if (!now.alone()) {
            return refused(
                    Errors.NOT_ENOUGH_REPLICAS, "its ISR names other brokers, and this broker does not replicate");
        }
        // As in Kafka, the minimum is capped at the number of replicas.
        if (acksAll && now.replicaCount() > 1 && log.config().minInsyncReplicas() > 1) {
            return refused(
                    Errors.NOT_ENOUGH_REPLICAS,
                    "1 replica is in sync, and min.insync.replicas is "
                            + log.config().minInsyncReplicas());
        }
        AppendResult result = log.append(records, origin, now.leaderEpoch(), blocking);
        if (result instanceof AppendResult.Stored stored) {
            log.advanceHighWatermark(stored.endOffset());
            changed();
        } else if (!log.isOnline()) {
            changed();
        }
        return result;
    }

    private AppendResult refused(Errors error, String cause) {
        return new AppendResult.Refused(error, id.topicPartition() + " takes no records, because " + cause, List.of());
    }

    /** Hides the records below {@code offset}. It may block. */
    public Errors deleteRecordsBefore(long offset) {
        Errors error = log.advanceStartOffset(offset);
        changed();
        return error;
    }

    /** Read it before looking at the log, and pass it to {@link #watch}, so that no change falls between the two. */
    public long version() {
        return version;
    }

    /** False, and nothing is registered, if there has been a change since {@code seenVersion}. */
    public synchronized boolean watch(Watcher watcher, long seenVersion) {
        if (version != seenVersion) {
            return false;
        }
        if (watchers == null) {
            watchers = new HashSet<>(4);
        }
        watchers.add(watcher);
        return true;
    }

    public synchronized void unwatch(Watcher watcher) {
        if (watchers != null && watchers.remove(watcher) && watchers.isEmpty()) {
            watchers = null;
        }
    }

    private void changed() {
        Set<Watcher> waiting;
        synchronized (this) {
            version++;
            waiting = watchers;
            watchers = null;
        }
        if (waiting != null) {
            waiting.forEach(Watcher::changed);
        }
    }
}
