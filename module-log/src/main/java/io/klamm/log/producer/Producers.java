package io.klamm.log.producer;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.ImmutableLongArray;
import io.klamm.core.api.TxnMarker;
import io.klamm.log.Abort;
import io.klamm.log.ActiveProducer;
import io.klamm.log.AppendResult;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.StoredRecords;
import io.klamm.log.batch.ValidBatch;
import io.klamm.log.compaction.LiveProducers;
import io.klamm.log.segment.BatchHeader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/** A partition's idempotent producers, which tells a retry from a new batch. The log's lock guards it. */
public final class Producers {
    /** A partition may keep this many even when the broker's budget is spent, so that a flood elsewhere spares it. */
    static final int ASSURED = 1_000;

    private final ProducerBudget budget;

    /** The one that wrote longest ago comes first. */
    private final Map<Long, Producer> byId = new LinkedHashMap<>(4, 0.75f, true);

    private final Unstable unstable = new Unstable();
    private final Verifications verifications = new Verifications();

    public Producers(ProducerBudget budget) {
        this.budget = budget;
    }

    /** The answer to a batch that must not be written, because it is a retry, out of turn or unverified; otherwise null. */
    public @Nullable AppendResult answerFor(ValidBatch batch, boolean sequenced, TimestampType timestampType) {
        if (batch.producerId() < 0) {
            return null;
        }
        Producer producer = byId.get(batch.producerId());
        if (producer != null && batch.producerEpoch() < producer.epoch) {
            return refusal(Errors.INVALID_PRODUCER_EPOCH, batch, "has been replaced by epoch " + producer.epoch);
        }
        AppendResult answer = sequenced ? bySequence(batch, producer, timestampType) : null;
        boolean open = producer != null && inTransaction(producer);
        if (answer != null
                || (open && batch.isTransactional() && batch.producerEpoch() == requireNonNull(producer).epoch)) {
            return answer;
        }
        if (batch.isTransactional()) {
            return verifications.answerFor(batch);
        }
        return open
                ? refusal(Errors.INVALID_TXN_STATE, batch, "has a transaction open, and this batch is outside it")
                : null;
    }

    /** The answer to a marker that must not be written; otherwise null. */
    public @Nullable AppendResult answerFor(TxnMarker marker, ValidBatch batch) {
        Producer producer = byId.get(marker.producerId());
        if (producer == null) {
            return null;
        }
        // A marker that began an epoch cannot end a transaction of that epoch: it is a late copy.
        if (marker.producerEpoch() < producer.epoch
                || (marker.producerEpoch() == producer.epoch && marker.newEpoch() && inTransaction(producer))) {
            return refusal(Errors.INVALID_PRODUCER_EPOCH, batch, "cannot end a transaction of epoch " + producer.epoch);
        }
        return marker.coordinatorEpoch() < producer.coordinatorEpoch
                ? refusal(Errors.TRANSACTION_COORDINATOR_FENCED, batch, "has a newer coordinator")
                : null;
    }

    private @Nullable AppendResult bySequence(
            ValidBatch batch, @Nullable Producer producer, TimestampType timestampType) {
        int expected = producer == null
                ? verifications.firstSequence(batch)
                : batch.producerEpoch() == producer.epoch ? producer.nextSequence() : 0;
        if (expected < 0 || batch.baseSequence() == expected) {
            return null;
        }
        int lastSequence = Producer.sequenceAfter(batch.baseSequence(), batch.lastOffsetDelta());
        for (Producer.Written written : producer != null && batch.producerEpoch() == producer.epoch
                ? producer.recognised()
                : List.<Producer.Written>of()) {
            if (written.lastSequence() == lastSequence && written.offsetDelta() == batch.lastOffsetDelta()) {
                return new AppendResult.Stored(
                        written.lastOffset() - written.offsetDelta(),
                        written.lastOffset() + 1,
                        timestampType == TimestampType.LOG_APPEND_TIME ? written.appendedMs() : -1);
            }
        }
        return refusal(
                Errors.OUT_OF_ORDER_SEQUENCE_NUMBER,
                batch,
                "sent sequence " + batch.baseSequence() + " where " + expected + " comes next");
    }

    /** Takes note of a batch of records that is in the log. */
    public void wrote(BatchHeader batch, long nowMs) {
        if (batch.producerId() < 0) {
            return;
        }
        long appendedMs = batch.has(Batch.LOG_APPEND_TIME_FLAG) ? batch.maxTimestamp() : nowMs;
        int offsetDelta = (int) (batch.lastOffset() - batch.baseOffset());
        Producer producer = see(batch.producerId(), batch.producerEpoch(), appendedMs);
        if (batch.baseSequence() >= 0) {
            producer.remember(
                    new Producer.Written(
                            Producer.sequenceAfter(batch.baseSequence(), offsetDelta),
                            batch.lastOffset(),
                            offsetDelta,
                            appendedMs),
                    batch.leaderEpoch());
        }
        if (batch.has(Batch.TRANSACTIONAL_FLAG) && !inTransaction(producer)) {
            open(producer, batch.baseOffset());
            verifications.forget(batch.producerId());
        }
    }

    void open(Producer producer, long firstOffset) {
        producer.transactionFirstOffset = firstOffset;
        if (inTransaction(producer)) {
            unstable.opened(firstOffset);
        }
    }

    /** Takes note of a transaction's marker that is in the log, and returns what it aborts. */
    public Optional<Abort> ended(BatchHeader batch, StoredRecords.Marker marker, long highWatermark, long nowMs) {
        verifications.forget(batch.producerId());
        Producer producer = see(batch.producerId(), batch.producerEpoch(), nowMs);
        producer.coordinatorEpoch = marker.coordinatorEpoch();
        if (!inTransaction(producer)) {
            return Optional.empty();
        }
        long firstOffset = producer.transactionFirstOffset;
        producer.transactionFirstOffset = Producer.NO_TRANSACTION;
        long stableOffset = unstable.ended(firstOffset, batch.baseOffset(), highWatermark);
        return marker.committed()
                ? Optional.empty()
                : Optional.of(new Abort(batch.producerId(), firstOffset, batch.baseOffset(), stableOffset));
    }

    /** Unlike the rest, any thread may call it. */
    public long stableOffset(long highWatermark) {
        return unstable.stableOffset(highWatermark);
    }

    /** What a coordinator has confirmed holds only while this broker leads, and sees every marker. */
    public void voidVerifications() {
        verifications.clear();
    }

    public List<ActiveProducer> describe() {
        List<ActiveProducer> active = new ArrayList<>();
        byId.forEach((id, producer) -> active.add(new ActiveProducer(
                id,
                producer.epoch,
                producer.batches.isEmpty() ? -1 : producer.batches.getLast().lastSequence(),
                producer.lastSeenMs,
                producer.coordinatorEpoch,
                producer.transactionFirstOffset)));
        return active;
    }

    /** Forgets those that were last seen before {@code wallMs} and have no open transaction. */
    public void expireBefore(long wallMs) {
        int before = byId.size();
        byId.values().removeIf(producer -> producer.lastSeenMs < wallMs && !inTransaction(producer));
        budget.add(byId.size() - before);
    }

    public void clear() {
        budget.add(-byId.size());
        byId.clear();
        unstable.clear();
    }

    public LiveProducers live() {
        ImmutableLongArray lastOffsets = ImmutableLongArray.copyOf(byId.values().stream()
                .filter(producer -> !producer.batches.isEmpty())
                .mapToLong(producer -> producer.batches.getLast().lastOffset())
                .sorted());
        Map<Long, Short> markedEpochs = new HashMap<>();
        byId.forEach((id, producer) -> {
            if (producer.batches.isEmpty()) {
                markedEpochs.put(id, producer.epoch);
            }
        });
        return new LiveProducers(lastOffsets, markedEpochs);
    }

    Map<Long, Producer> byId() {
        return Collections.unmodifiableMap(byId);
    }

    Producer see(long id, short epoch, long nowMs) {
        Producer producer = byId.get(id);
        if (producer == null) {
            if (byId.size() >= ASSURED && budget.isSpent()) {
                forgetEldest();
            }
            producer = new Producer(epoch);
            byId.put(id, producer);
            budget.add(1);
        }
        producer.see(epoch, nowMs);
        return producer;
    }

    private void forgetEldest() {
        for (Iterator<Producer> eldestFirst = byId.values().iterator(); eldestFirst.hasNext(); ) {
            if (!inTransaction(eldestFirst.next())) {
                eldestFirst.remove();
                budget.add(-1);
                return;
            }
        }
    }

    private static boolean inTransaction(Producer producer) {
        return producer.transactionFirstOffset != Producer.NO_TRANSACTION;
    }

    private static AppendResult refusal(Errors error, ValidBatch batch, String cause) {
        return new AppendResult.Refused(
                error,
                "Producer " + batch.producerId() + " of epoch " + batch.producerEpoch() + " " + cause,
                List.of());
    }
}
