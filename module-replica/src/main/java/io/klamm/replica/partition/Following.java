package io.klamm.replica.partition;

import io.klamm.core.text.Levels;
import io.klamm.log.EpochEnd;
import io.klamm.log.Log;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.PartitionImage;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** One spell of following a leader: where to fetch, and what to do with the answer. One thread at a time uses it. */
public final class Following {
    private static final Logger LOG = LoggerFactory.getLogger(Following.class);

    /** What became of an answer. */
    public sealed interface Outcome {
        /** Fetch on. */
        record Stored() implements Outcome {}

        /** Fetch on after {@code work}, which may block for long. */
        record Errand(Supplier<Errors> work) implements Outcome {}

        /** Fetch again later. */
        record Failed(Errors error) implements Outcome {}
    }

    private static final Outcome STORED = new Outcome.Stored();

    private final Partition partition;
    private final Log log;
    private final int leaderId;
    private final int leaderEpoch;
    private final BrokerImage self;

    /** Whether the log is known to be a prefix of the leader's. */
    private boolean agrees;

    private volatile long leaderHighWatermark;
    private volatile boolean failing;

    Following(Partition partition, BrokerImage self, PartitionImage state) {
        this.partition = partition;
        this.self = self;
        log = partition.log();
        leaderId = state.leader();
        leaderEpoch = state.leaderEpoch();
    }

    public Partition partition() {
        return partition;
    }

    public int leaderId() {
        return leaderId;
    }

    int leaderEpoch() {
        return leaderEpoch;
    }

    /** The incarnation that follows. */
    public BrokerImage self() {
        return self;
    }

    /** Whether the follower's replication throttle covers this replica. */
    public boolean isThrottled() {
        return log.config().followerThrottled().covers(partition.id().partition(), self.id());
    }

    public boolean isInSync() {
        PartitionImage state = partition.state();
        return state != null && state.isr().contains(self.id());
    }

    public FetchRequestData.FetchPartition position(int maxBytes) {
        long startOffset = log.startOffset();
        long endOffset = log.endOffset();
        return new FetchRequestData.FetchPartition()
                .setPartition(partition.id().partition())
                .setCurrentLeaderEpoch(leaderEpoch)
                .setFetchOffset(endOffset)
                .setLastFetchedEpoch(endOffset > startOffset ? log.leaderEpochAt(endOffset - 1) : -1)
                .setLogStartOffset(startOffset)
                .setPartitionMaxBytes(maxBytes);
    }

    /** The committed records that it lacks, as of the leader's last answer. Any thread may ask. */
    public long lag() {
        return Math.max(0, leaderHighWatermark - log.endOffset());
    }

    /** Whether the leader's last answer was an error, or could not be stored. Any thread may ask. */
    public boolean isFailing() {
        return failing;
    }

    /** Takes the leader's answer to the last {@link #position}. It may block for an append. */
    public Outcome accept(FetchResponseData.PartitionData answer) {
        if (answer.highWatermark() >= 0) {
            leaderHighWatermark = answer.highWatermark();
        }
        partition.copied(
                self.id(), answer.records() == null ? 0 : answer.records().sizeInBytes());
        Outcome outcome = outcomeOf(answer);
        failing = outcome instanceof Outcome.Failed;
        return outcome;
    }

    private Outcome outcomeOf(FetchResponseData.PartitionData answer) {
        Errors error = Errors.forCode(answer.errorCode());
        if (error == Errors.OFFSET_OUT_OF_RANGE) {
            return comeIntoRange(answer.logStartOffset(), answer.highWatermark());
        }
        if (error != Errors.NONE) {
            return new Outcome.Failed(error);
        }
        if (answer.divergingEpoch().epoch() >= 0) {
            // The high watermark is not taken, since it may lie in the tail that has to go.
            EpochEnd ours = log.endOfEpoch(answer.divergingEpoch().epoch());
            long offset = Math.min(ours.endOffset(), answer.divergingEpoch().endOffset());
            return cannotBeCompared(offset, answer) ? beginAnew(answer.logStartOffset()) : truncation(offset);
        }
        if (!agrees && cannotBeCompared(log.endOffset(), answer)) {
            return beginAnew(answer.logStartOffset());
        }
        agrees = true;
        return store(
                answer.records() instanceof MemoryRecords records ? records.buffer() : ByteBuffer.allocate(0), answer);
    }

    /** Whether uncommitted records would be kept, of which the leader has deleted whatever it had at their offsets. */
    private boolean cannotBeCompared(long endOffset, FetchResponseData.PartitionData answer) {
        return log.highWatermark() < endOffset && endOffset <= answer.logStartOffset();
    }

    private Outcome store(ByteBuffer batches, FetchResponseData.PartitionData answer) {
        long highWatermark = log.highWatermark();
        Errors error = log.copy(batches, answer.highWatermark(), leaderEpoch);
        if (error == Errors.OFFSET_OUT_OF_RANGE) {
            // The leader's log starts inside its first batch.
            long baseOffset = batches.getLong(batches.position());
            return baseOffset < log.startOffset() ? restart(baseOffset, batches, answer) : truncation(baseOffset);
        }
        if (error != Errors.NONE) {
            partition.checkDisk();
            return new Outcome.Failed(error);
        }
        if (log.highWatermark() != highWatermark) {
            partition.commits().fire();
        }
        long startOffset = Math.min(answer.logStartOffset(), log.highWatermark());
        return startOffset > log.startOffset() ? errand(() -> log.advanceStartOffset(startOffset)) : STORED;
    }

    /** The batches are stored at once, since the leader would refuse a fetch from below its start. */
    private Outcome restart(long baseOffset, ByteBuffer batches, FetchResponseData.PartitionData answer) {
        ByteBuffer kept = ByteBuffer.allocate(batches.remaining())
                .put(batches.duplicate())
                .flip();
        return errand(() -> {
            Errors error = log.restartAt(baseOffset, leaderEpoch);
            return error == Errors.NONE ? log.copy(kept, answer.highWatermark(), leaderEpoch) : error;
        });
    }

    private Outcome comeIntoRange(long leaderStart, long leaderHighWatermark) {
        if (log.endOffset() >= leaderStart && log.endOffset() > log.startOffset()) {
            // Only a log from before there were leader epochs can be ahead without diverging.
            return truncation(leaderHighWatermark);
        }
        return beginAnew(leaderStart);
    }

    private Outcome beginAnew(long leaderStart) {
        return errand(() -> {
            LOG.info(
                    "{} ends at offset {}, outside its leader's log, and begins anew at {}",
                    partition.id().topicPartition(),
                    log.endOffset(),
                    leaderStart);
            return log.restartAt(leaderStart, leaderEpoch);
        });
    }

    private Outcome truncation(long offset) {
        if (offset < 0 || offset >= log.endOffset()) {
            return new Outcome.Failed(Errors.OFFSET_OUT_OF_RANGE);
        }
        return errand(() -> {
            Levels.log(
                    LOG,
                    offset < log.highWatermark() ? Level.WARN : Level.INFO,
                    "{} is cut from offset {} to {}, where it parts from its leader's log; its high watermark was {}",
                    partition.id().topicPartition(),
                    log.endOffset(),
                    offset,
                    log.highWatermark());
            return log.truncateTo(offset, leaderEpoch);
        });
    }

    private Outcome errand(Supplier<Errors> work) {
        return new Outcome.Errand(() -> {
            Errors error;
            // The log checks only the leader epoch, which the next spell shares if this broker has registered anew.
            synchronized (partition.errands) {
                error = equals(partition.following()) ? work.get() : Errors.FENCED_LEADER_EPOCH;
            }
            partition.changed();
            partition.checkDisk();
            return error;
        });
    }
}
