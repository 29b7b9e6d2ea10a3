package io.klamm.replica.partition;

import io.klamm.core.api.TxnMarker;
import io.klamm.core.text.Levels;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.log.EpochEnd;
import io.klamm.log.Log;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.IsrChange;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.PartitionImage;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** One spell of leadership of a partition. Any thread may call it; its monitor guards the {@link Isr}. */
public final class Leading {
    private static final Logger LOG = LoggerFactory.getLogger(Leading.class);

    /** A replica in sync that a consumer could read from. */
    public record Holder(int brokerId, long endOffset, long behindMs) {}

    private final Partition partition;
    private final Log log;
    private final Host host;
    private final int leaderEpoch;
    private final long epochStartOffset;
    private final Isr isr;
    private final Waiters commits;
    private final Waiters deletions;
    private volatile PartitionImage state;
    private volatile boolean cutOff;
    private volatile boolean over;

    /** The log leads in this epoch already. */
    Leading(Partition partition, Host host, BrokerImage self, PartitionImage state) {
        this.partition = partition;
        this.host = host;
        this.state = state;
        log = partition.log();
        leaderEpoch = state.leaderEpoch();
        epochStartOffset = log.endOffset();
        isr = new Isr(PartitionId.of(partition.id()), self, state, epochStartOffset, host.lagTimeMaxMs);
        commits = new Waiters(host);
        deletions = new Waiters(host);
        commits.moveMark(log.highWatermark());
    }

    public int leaderEpoch() {
        return leaderEpoch;
    }

    /** Whether the leader's replication throttle covers this partition. */
    public boolean isThrottled() {
        return log.config().leaderThrottled().covers(state.index(), state.leader());
    }

    /** Also while it is being added to the ISR, since the high watermark waits for it from then on. */
    public synchronized boolean isInSync(int brokerId) {
        return isr.counts(brokerId);
    }

    public boolean isOver() {
        return over;
    }

    /** Whether the high watermark is known to be no lower than any that an earlier leader showed (KIP-207). */
    public boolean knowsWatermark() {
        return log.highWatermark() >= epochStartOffset;
    }

    void update(PartitionImage next) {
        synchronized (this) {
            host.traffic.isrShrinks.add(next.isr().containsAll(state.isr()) ? 0 : 1);
            host.traffic.isrExpands.add(state.isr().containsAll(next.isr()) ? 0 : 1);
            state = next;
            isr.update(next, host.clock.elapsedMs());
        }
        review();
    }

    void end() {
        synchronized (this) {
            over = true;
        }
        commits.close(Errors.NOT_LEADER_OR_FOLLOWER);
        deletions.close(Errors.NOT_LEADER_OR_FOLLOWER);
    }

    /** Stores records on this replica. {@link #whenCommitted} tells when the others have them. */
    public AppendResult append(ByteBuffer records, AppendOrigin origin, boolean acksAll, Blocking blocking) {
        AppendResult refusal = refusal(acksAll);
        int sizeBytes = records.remaining();
        AppendResult result = refusal != null ? refusal : log.append(records, origin, leaderEpoch, blocking);
        partition.traffic().appended(result, sizeBytes, origin);
        return refusal != null ? refusal : appended(result);
    }

    /** See {@link Log#appendRun}. */
    public List<AppendResult.Stored> appendRun(List<ByteBuffer> batches, AppendOrigin origin, boolean acksAll) {
        List<AppendResult.Stored> stored =
                refusal(acksAll) != null ? List.of() : log.appendRun(batches, origin, leaderEpoch);
        if (!stored.isEmpty()) {
            long sizeBytes = 0;
            for (int i = 0; i < stored.size(); i++) {
                sizeBytes += batches.get(i).remaining();
            }
            AppendResult.Stored last = stored.get(stored.size() - 1);
            partition
                    .traffic()
                    .stored(
                            stored.size(),
                            sizeBytes,
                            last.endOffset() - stored.get(0).baseOffset(),
                            origin);
            appended(last);
        }
        return stored;
    }

    AppendResult appendMarker(TxnMarker marker, Blocking blocking) {
        AppendResult refusal = refusal(true);
        return refusal != null ? refusal : appended(log.appendMarker(marker, leaderEpoch, blocking));
    }

    private @Nullable AppendResult refusal(boolean acksAll) {
        if (over || cutOff) {
            return partition.refused(
                    Errors.NOT_LEADER_OR_FOLLOWER,
                    over ? "this broker does not lead it" : "its leader cannot reach ZooKeeper to drop a follower");
        }
        if (acksAll && state.isr().size() < minIsr()) {
            return partition.refused(
                    Errors.NOT_ENOUGH_REPLICAS,
                    state.isr().size() + " replica(s) are in sync, and min.insync.replicas is "
                            + log.config().minInsyncReplicas());
        }
        return null;
    }

    private AppendResult appended(AppendResult result) {
        if (result instanceof AppendResult.Stored) {
            announce(advance());
            if (state.replicas().size() > 1) {
                partition.appends().fire();
            }
        } else {
            partition.checkDisk();
        }
        return result;
    }

    public boolean isCommitted(long endOffset) {
        return commits.mark() >= endOffset;
    }

    /** Answers, on any thread, with {@code NONE} once the records below {@code endOffset} are committed, or with why that is unknown. */
    public void whenCommitted(long endOffset, long timeoutMs, Consumer<Errors> answer) {
        commits.await(endOffset, timeoutMs, answer);
    }

    /** Hides the records below {@code offset}, which may block. Answers once every replica that is up has done so. */
    public void deleteRecordsBefore(long offset, long timeoutMs, Consumer<Errors> answer) {
        Errors error = over ? Errors.NOT_LEADER_OR_FOLLOWER : log.advanceStartOffset(offset);
        partition.changed();
        if (error == Errors.NONE) {
            review();
            deletions.await(offset, timeoutMs, answer);
        } else {
            answer.accept(error);
        }
    }

    public long lowWatermark() {
        return deletions.mark();
    }

    /** Where a log that ends at {@code offset}, with a record of {@code lastEpoch}, must be cut; null if it agrees. */
    public @Nullable EpochEnd divergence(int lastEpoch, long offset) {
        if (lastEpoch < 0) {
            return null;
        }
        EpochEnd ours = log.endOfEpoch(Math.min(lastEpoch, leaderEpoch));
        return ours.leaderEpoch() < lastEpoch || ours.endOffset() < offset ? ours : null;
    }

    /** Takes note of how far a follower has come, whose log does not diverge. False if it is no replica, or outdated. */
    public boolean fetched(int brokerId, long brokerEpoch, long startOffset, long endOffset) {
        boolean steady;
        boolean advanced;
        synchronized (this) {
            if (over || !isr.accepts(brokerId, brokerEpoch)) {
                return false;
            }
            steady = isr.fetched(brokerId, brokerEpoch, startOffset, endOffset, log.endOffset(), host.clock.elapsedMs())
                    && startOffset <= deletions.mark();
            advanced = steady && advance();
        }
        if (steady) {
            announce(advanced);
        } else {
            review();
        }
        return true;
    }

    public synchronized List<Holder> holdersOf(long offset) {
        return isr.holdersOf(offset, host.clock.elapsedMs());
    }

    /** Acts on whatever has changed: time, brokers, settings or the state. */
    void review() {
        IsrChange change;
        boolean advanced;
        synchronized (this) {
            if (over) {
                return;
            }
            long nowMs = host.clock.elapsedMs();
            change = isr.review(host.brokers, log.endOffset(), log.highWatermark(), minIsr(), nowMs);
            cutOff = isr.isCutOff(nowMs);
            advanced = advance();
            deletions.moveMark(isr.lowWatermark(host.brokers, log.startOffset()));
            if (change != null) {
                propose(change);
            }
        }
        announce(advanced);
        deletions.answerReached();
        if (cutOff || state.isr().size() < minIsr()) {
            commits.fail(cutOff ? Errors.NOT_LEADER_OR_FOLLOWER : Errors.NOT_ENOUGH_REPLICAS_AFTER_APPEND);
        }
    }

    private void propose(IsrChange change) {
        Levels.log(
                LOG,
                change.next().isr().containsAll(state.isr()) ? Level.DEBUG : Level.INFO,
                "The ISR of {} goes from {} to {}",
                partition.id().topicPartition(),
                state.isr(),
                change.next().isr());
        host.reports.changeIsr(change, () -> {
            synchronized (this) {
                isr.settled(change);
                host.traffic.failedIsrUpdates.add(state.candidates().equals(change.next()) ? 0 : 1);
            }
            review();
        });
    }

    private synchronized boolean advance() {
        long offset = over ? -1 : isr.committable(log.endOffset(), minIsr());
        if (offset <= commits.mark()) {
            return false;
        }
        log.advanceHighWatermark(offset);
        commits.moveMark(offset);
        return true;
    }

    private void announce(boolean advanced) {
        if (advanced) {
            commits.answerReached();
            partition.commits().fire();
            if (host.followersServe) {
                partition.appends().fire();
            }
        }
    }

    PartitionImage state() {
        return state;
    }

    /** A replica that a reassignment is adding is not missed. */
    boolean isUnderReplicated() {
        PartitionImage now = state;
        return now.isr().size()
                < now.replicas().size() - now.assignment().adding().size();
    }

    /** How many more are in sync than {@code min.insync.replicas} asks for. */
    int spareReplicas() {
        return state.isr().size() - minIsr();
    }

    int waitingProduces() {
        return commits.size();
    }

    int waitingDeletions() {
        return deletions.size();
    }

    private int minIsr() {
        return state.assignment().minIsr(log.config().minInsyncReplicas());
    }
}
