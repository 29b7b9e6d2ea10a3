package io.klamm.log.producer;

import io.klamm.log.AppendResult;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.StoredRecords;
import io.klamm.log.batch.ValidBatch;
import io.klamm.log.segment.BatchHeader;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    public Producers(ProducerBudget budget) {
        this.budget = budget;
    }

    /** The answer to a batch that must not be written, because it is a retry or out of turn; otherwise null. */
    public @Nullable AppendResult answerFor(ValidBatch batch, TimestampType timestampType) {
        Producer producer = batch.producerId() < 0 ? null : byId.get(batch.producerId());
        if (producer == null) {
            return null;
        }
        if (batch.producerEpoch() < producer.epoch) {
            return refusal(Errors.INVALID_PRODUCER_EPOCH, batch, "has been replaced by epoch " + producer.epoch);
        }
        int expected = batch.producerEpoch() == producer.epoch ? producer.nextSequence() : 0;
        if (batch.baseSequence() == expected) {
            return null;
        }
        int lastSequence = Producer.sequenceAfter(batch.baseSequence(), batch.lastOffsetDelta());
        for (Producer.Written written : producer.batches) {
            if (batch.producerEpoch() == producer.epoch
                    && written.lastSequence() == lastSequence
                    && written.offsetDelta() == batch.lastOffsetDelta()) {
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
            producer.remember(new Producer.Written(
                    Producer.sequenceAfter(batch.baseSequence(), offsetDelta),
                    batch.lastOffset(),
                    offsetDelta,
                    appendedMs));
        }
        if (batch.has(Batch.TRANSACTIONAL_FLAG) && producer.transactionFirstOffset == Producer.NO_TRANSACTION) {
            producer.transactionFirstOffset = batch.baseOffset();
        }
    }

    /** Takes note of a transaction's marker that is in the log. */
    public void ended(BatchHeader batch, StoredRecords.Marker marker, long nowMs) {
        Producer producer = see(batch.producerId(), batch.producerEpoch(), nowMs);
        producer.coordinatorEpoch = marker.coordinatorEpoch();
        producer.transactionFirstOffset = Producer.NO_TRANSACTION;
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
    }

    /** The last offset of each producer's last batch, which compaction must keep for the state to be rebuilt. */
    public long[] sortedLastOffsets() {
        return byId.values().stream()
                .filter(producer -> !producer.batches.isEmpty())
                .mapToLong(producer -> producer.batches.getLast().lastOffset())
                .sorted()
                .toArray();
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
