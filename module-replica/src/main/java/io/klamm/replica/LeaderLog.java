package io.klamm.replica;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.TxnMarker;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.jspecify.annotations.Nullable;

/** A partition's log, for one leader epoch of this broker. Reads and appends may block on the disk. */
public interface LeaderLog {
    int leaderEpoch();

    long startOffset();

    long endOffset();

    long highWatermark();

    /** The size above which {@link #append} refuses a batch. */
    int maxBatchBytes();

    /**
     * Committed batches, from the one that holds {@code offset}: at least one, and no more than fit in
     * {@code maxBytes}. Empty if there is none.
     *
     * @throws org.apache.kafka.common.errors.ApiException if the epoch is over or the log is offline
     */
    MemoryRecords read(long offset, int maxBytes);

    /** Writes one batch to this replica before it returns. Without {@code acksAll}, that counts as committed. */
    Appended append(MemoryRecords batch, boolean acksAll, long commitTimeoutMs);

    Appended appendMarker(TxnMarker marker, long commitTimeoutMs);

    /**
     * What became of an append.
     *
     * @param error unless it is {@code NONE}, nothing was written
     * @param committed completes, on any thread, with {@code NONE} once every in-sync replica has the batch, or with
     *     the reason why that is unknown
     * @param confirm null unless the batch would open a transaction. Run it once its coordinator agrees, and append again.
     */
    record Appended(
            Errors error,
            long baseOffset,
            CompletionStage<Errors> committed,
            @Nullable Runnable confirm) {
        public static Appended refused(Errors error) {
            return new Appended(error, -1, completedFuture(error), null);
        }
    }
}
