package io.klamm.log.compaction;

import com.google.common.math.LongMath;
import io.klamm.config.TopicConfig;
import io.klamm.log.batch.BadBatchException;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.KeyedRecords;
import io.klamm.log.segment.BatchHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides, for one cleaning, what stays of each batch. It first learns the keys of the dirty batches, in order, and
 * then sifts all batches. An aborted transaction's records go, and displace no others. A marker goes like a tombstone, once nothing is left of its transaction. One thread
 * uses it.
 */
public final class Sieve {
    private final KeyHistory keys;
    private final long dirtyFrom;
    private final long tombstonesKeptFrom;
    private final LiveProducers producers;
    private final Outcomes outcomes;
    private final TopicConfig config;
    private final long nowMs;
    private final BitSet kept = new BitSet();
    /** The producers whose transaction, as far as it has been sifted, has left a batch. */
    private final Set<Long> withBatches = new HashSet<>();

    private long learnedUpTo;
    private boolean full;
    private boolean keptTombstone;
    private int changedBatches;
    private long nextHorizonMs = Long.MAX_VALUE;

    public Sieve(
            KeyHistory keys,
            Outcomes outcomes,
            long dirtyFrom,
            long tombstonesKeptFrom,
            LiveProducers producers,
            TopicConfig config,
            long nowMs) {
        this.keys = keys;
        this.dirtyFrom = dirtyFrom;
        this.tombstonesKeptFrom = tombstonesKeptFrom;
        this.producers = producers;
        this.outcomes = outcomes;
        this.config = config;
        this.nowMs = nowMs;
        learnedUpTo = dirtyFrom;
    }

    /** False once there is no room for more keys. */
    public boolean learn(BatchHeader header, ByteBuffer stored) throws BadBatchException, IOException {
        if (!header.has(Batch.CONTROL_FLAG)) {
            boolean counts = outcomes.abortOf(header) == null;
            KeyedRecords.visit(KeyedRecords.inCurrentFormat(stored), keys::feed, (index, offset, hasKey, tombstone) -> {
                if (!keys.learn(offset, counts && hasKey && offset >= dirtyFrom && !full)) {
                    full = true;
                    learnedUpTo = offset;
                }
            });
        }
        if (!full) {
            learnedUpTo = Math.max(dirtyFrom, header.lastOffset() + 1);
        }
        return !full;
    }

    public boolean isFull() {
        return full;
    }

    /** How many batches {@link #sift} has not left as they were. */
    public int changedBatches() {
        return changedBatches;
    }

    /** Everything below this offset has been learned, or was clean before. */
    public long learnedUpTo() {
        return learnedUpTo;
    }

    /** The earliest time at which a tombstone that was kept may go. */
    public long nextHorizonMs() {
        return nextHorizonMs;
    }

    /**
     * What stays of the batch, or null.
     *
     * @param keepOffsets whether it must stay, if only as a header
     */
    public @Nullable ByteBuffer sift(BatchHeader header, ByteBuffer stored, boolean keepOffsets)
            throws BadBatchException, IOException {
        if (header.baseOffset() >= learnedUpTo && header.magic() == Batch.CURRENT_MAGIC) {
            return stored;
        }
        if (header.has(Batch.CONTROL_FLAG)) {
            return siftMarker(header, stored, keepOffsets);
        }
        ByteBuffer left = siftRecords(header, stored, keepOffsets);
        if (left != null && header.has(Batch.TRANSACTIONAL_FLAG)) {
            withBatches.add(header.producerId());
        }
        return left;
    }

    private @Nullable ByteBuffer siftMarker(BatchHeader header, ByteBuffer stored, boolean keepOffsets)
            throws BadBatchException {
        if (withBatches.remove(header.producerId()) || producers.needMarker(header)) {
            return stored;
        }
        long horizonMs = KeyedRecords.horizonOf(stored);
        if (horizonMs == KeyedRecords.NO_HORIZON && header.recordCount() > 0) {
            changedBatches++;
            kept.clear();
            kept.set(0, header.recordCount());
            return KeyedRecords.retain(stored, kept, horizonFor(header, horizonMs), config);
        }
        if (keepOffsets || horizonMs > nowMs || header.lastOffset() >= tombstonesKeptFrom) {
            return stored;
        }
        changedBatches++;
        return null;
    }

    private @Nullable ByteBuffer siftRecords(BatchHeader header, ByteBuffer stored, boolean keepOffsets)
            throws BadBatchException, IOException {
        ByteBuffer batch = KeyedRecords.inCurrentFormat(stored);
        long horizonMs = KeyedRecords.horizonOf(batch);
        boolean mayExpire = header.lastOffset() < tombstonesKeptFrom;
        choose(batch, mayExpire && horizonMs != KeyedRecords.NO_HORIZON && horizonMs <= nowMs);
        if (outcomes.abortOf(header) != null) {
            kept.clear();
            keptTombstone = false;
        }
        if (kept.isEmpty() && !keepOffsets && !producers.needBatch(header)) {
            changedBatches++;
            return null;
        }
        long newHorizonMs = keptTombstone ? horizonFor(header, horizonMs) : KeyedRecords.NO_HORIZON;
        if (mayExpire && newHorizonMs != KeyedRecords.NO_HORIZON) {
            nextHorizonMs = Math.min(nextHorizonMs, newHorizonMs);
        }
        if (kept.cardinality() == batch.getInt(Batch.RECORD_COUNT) && newHorizonMs == horizonMs) {
            return stored;
        }
        changedBatches++;
        return KeyedRecords.retain(batch, kept, newHorizonMs, config);
    }

    private void choose(ByteBuffer batch, boolean tombstonesExpired) throws BadBatchException, IOException {
        kept.clear();
        keptTombstone = false;
        KeyedRecords.visit(batch, keys::feed, (index, offset, hasKey, tombstone) -> {
            boolean latest = !keys.isDisplaced(offset);
            if (offset >= learnedUpTo || (hasKey && latest && !(tombstone && tombstonesExpired))) {
                kept.set(index);
                keptTombstone |= tombstone;
            }
        });
    }

    /** A tombstone's time begins to run once the values that it deletes are gone. */
    private long horizonFor(BatchHeader header, long horizonMs) {
        if (horizonMs != KeyedRecords.NO_HORIZON || header.lastOffset() >= learnedUpTo) {
            return horizonMs;
        }
        return LongMath.saturatedAdd(nowMs, config.deleteRetentionMs());
    }
}
