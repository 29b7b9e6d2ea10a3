package io.klamm.replica.partition;

import io.klamm.log.AppendResult;
import io.klamm.log.Log;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.PartitionImage;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** One replica on this broker: its log, its role, and who waits for it. Any thread may call it; only {@link Replicas} changes its role. */
public final class Partition {
    /** Stands for no leader epoch in a request. */
    public static final int NO_EPOCH = -1;

    /** Held for a follower's errand, so that one from an earlier spell cannot end after one from the next. */
    final Object errands = new Object();

    private final TopicIdPartition id;
    private final Log log;
    private final Host host;
    private final TopicTraffic traffic;
    private final Watchers commits = new Watchers();
    private final Watchers appends = new Watchers();
    private volatile @Nullable PartitionImage state;
    private volatile @Nullable Leading leading;
    private volatile @Nullable Following following;
    private volatile boolean knownOffline;

    Partition(TopicIdPartition id, Log log, Host host) {
        this.id = id;
        this.log = log;
        this.host = host;
        traffic = host.traffic.of(id);
    }

    public TopicIdPartition id() {
        return id;
    }

    public Log log() {
        return log;
    }

    TopicTraffic traffic() {
        return traffic;
    }

    /** Counts its part of a fetch's reply. {@code brokerId} is negative for a consumer. */
    public void served(int brokerId, short errorCode, int sizeBytes) {
        traffic.fetched(errorCode, brokerId < 0 ? sizeBytes : 0);
        if (brokerId >= 0) {
            countCopy(brokerId, sizeBytes, host.traffic.replicationBytesOut, host.traffic.reassignmentBytesOut);
        }
    }

    /** Counts what this broker, which is {@code brokerId}, has had from the leader. */
    void copied(int brokerId, int sizeBytes) {
        countCopy(brokerId, sizeBytes, host.traffic.replicationBytesIn, host.traffic.reassignmentBytesIn);
    }

    private void countCopy(int followerId, int sizeBytes, LongAdder replication, LongAdder reassignment) {
        PartitionImage known = state;
        replication.add(sizeBytes);
        if (known != null
                && known.assignment().isMoving()
                && known.assignment().adding().contains(followerId)) {
            reassignment.add(sizeBytes);
        }
    }

    /** Fires when the high watermark, the log's start or the role changes. */
    public Watchers commits() {
        return commits;
    }

    /** Fires when there is news for a follower. */
    public Watchers appends() {
        return appends;
    }

    /** Null unless this broker leads it. */
    public @Nullable Leading leading() {
        return leading;
    }

    @Nullable
    Following following() {
        return following;
    }

    /** What its role was last taken from, which may be ahead of the current image. */
    @Nullable
    PartitionImage state() {
        return state;
    }

    void see(PartitionImage next) {
        state = next;
    }

    Leading lead(BrokerImage self, PartitionImage first) {
        log.lead(first.leaderEpoch());
        Leading spell = new Leading(this, host, self, first);
        spell.update(first);
        leading = spell;
        changed();
        return spell;
    }

    Following follow(BrokerImage self, PartitionImage first) {
        log.follow(first.leaderEpoch());
        Following spell = new Following(this, self, first);
        following = spell;
        return spell;
    }

    void resign() {
        Leading spell = leading;
        leading = null;
        following = null;
        if (spell != null) {
            spell.end();
        }
        log.resign();
        changed();
    }

    /** Why {@code spell}, as read from {@link #leading}, cannot serve a client that believes in {@code clientEpoch}. */
    public Errors checkLeader(@Nullable Leading spell, int clientEpoch) {
        return check(spell == null ? NO_EPOCH : spell.leaderEpoch(), clientEpoch);
    }

    /** Likewise, for a read from a follower. */
    public Errors checkFollower(int clientEpoch) {
        Following spell = following;
        return check(spell == null ? NO_EPOCH : spell.leaderEpoch(), clientEpoch);
    }

    private Errors check(int servedEpoch, int clientEpoch) {
        if (!log.isOnline()) {
            checkDisk();
            return Errors.KAFKA_STORAGE_ERROR;
        }
        PartitionImage known = state;
        int epoch = servedEpoch != NO_EPOCH || known == null ? servedEpoch : known.leaderEpoch();
        if (clientEpoch != NO_EPOCH && clientEpoch != epoch) {
            return clientEpoch < epoch ? Errors.FENCED_LEADER_EPOCH : Errors.UNKNOWN_LEADER_EPOCH;
        }
        return servedEpoch == NO_EPOCH ? Errors.NOT_LEADER_OR_FOLLOWER : Errors.NONE;
    }

    public AppendResult refused(Errors error, String cause) {
        return new AppendResult.Refused(error, id.topicPartition() + " takes no records, because " + cause, List.of());
    }

    /** Tells those who wait, and the cluster, if the log has gone offline. Returns whether it is. */
    boolean checkDisk() {
        boolean offline = !log.isOnline();
        if (offline != knownOffline) {
            knownOffline = offline;
            changed();
            host.onDiskFailure.run();
        }
        return offline;
    }

    void changed() {
        commits.fire();
        appends.fire();
    }
}
