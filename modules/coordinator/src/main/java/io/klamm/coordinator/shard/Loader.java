package io.klamm.coordinator.shard;

import io.klamm.coordinator.machine.StateMachine;
import io.klamm.replica.LeaderLog;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;

/**
 * Replays a partition into a fresh state. It goes up to the log's end, not its watermark: the previous leader may have
 * acknowledged records that this one does not yet know to be committed. The shard's thread owns it.
 */
final class Loader<S extends StateMachine<R>, R> {
    enum Progress {
        MORE,
        UNCOMMITTED,
        DONE
    }

    private final OpenTransactions<R> transactions;
    private final Blueprint<S, R> blueprint;
    private final LeaderLog log;
    private final S state;
    private final long startedMs;
    private long nextOffset;
    private long records;

    Loader(Blueprint<S, R> blueprint, LeaderLog log) {
        this.blueprint = blueprint;
        this.log = log;
        this.state = blueprint.emptyState().get();
        this.transactions = new OpenTransactions<>(state);
        this.startedMs = blueprint.clock().elapsedMs();
    }

    Progress readMore() {
        long endOffset = log.endOffset();
        nextOffset = Math.max(nextOffset, log.startOffset());
        if (nextOffset >= endOffset) {
            return Progress.DONE;
        }
        // Taken before the read, so that an empty read proves that compaction left nothing below it.
        long highWatermark = log.highWatermark();
        long fromOffset = nextOffset;
        for (RecordBatch batch :
                log.read(fromOffset, blueprint.settings().loadBufferBytes()).batches()) {
            replay(batch);
            nextOffset = batch.nextOffset();
        }
        if (nextOffset == fromOffset) {
            return highWatermark >= endOffset ? Progress.DONE : Progress.UNCOMMITTED;
        }
        return nextOffset >= endOffset ? Progress.DONE : Progress.MORE;
    }

    private void replay(RecordBatch batch) {
        for (Record stored : batch) {
            records++;
            if (batch.isControlBatch()) {
                endTransaction(batch.producerId(), ControlRecordType.parse(stored.key()));
                continue;
            }
            R record = stored.hasKey() ? blueprint.codec().decode(stored) : null;
            if (record == null) {
                continue;
            }
            if (batch.isTransactional()) {
                transactions.stage(batch.producerId(), stored.key(), stored.offset(), record);
            } else {
                transactions.apply(stored.key(), stored.offset(), record);
            }
        }
    }

    private void endTransaction(long producerId, ControlRecordType marker) {
        if (marker == ControlRecordType.COMMIT || marker == ControlRecordType.ABORT) {
            transactions.end(producerId, marker == ControlRecordType.COMMIT);
        }
    }

    S state() {
        return state;
    }

    OpenTransactions<R> transactions() {
        return transactions;
    }

    long records() {
        return records;
    }

    long tookMs() {
        return blueprint.clock().elapsedMs() - startedMs;
    }
}
