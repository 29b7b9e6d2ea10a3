package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;

import java.util.BitSet;
import java.util.stream.Stream;

/** Proves that the acknowledged offsets tile each partition, with no gap and no overlap. */
final class Ledger {
    final Tally sent = new Tally();
    final int recordsPerBatch;
    long requests;
    long answered;

    private final long[] starts;
    private final BitSet[] slots;

    Ledger(long[] starts, int recordsPerBatch) {
        this.starts = starts.clone();
        this.recordsPerBatch = recordsPerBatch;
        slots = Stream.generate(BitSet::new).limit(starts.length).toArray(BitSet[]::new);
    }

    int partitions() {
        return starts.length;
    }

    void acknowledged(int partition, long offset) {
        long distance = offset - starts[partition];
        checkState(
                distance >= 0 && distance < sent.records() && distance % recordsPerBatch == 0,
                "A batch was acknowledged at the impossible offset %s",
                offset);
        int slot = (int) (distance / recordsPerBatch);
        checkState(!slots[partition].get(slot), "Two batches were acknowledged at offset %s", offset);
        slots[partition].set(slot);
    }

    void settle(long[] ends) {
        long total = 0;
        for (int partition = 0; partition < ends.length; partition++) {
            BitSet taken = slots[partition];
            long acknowledged = (long) taken.cardinality() * recordsPerBatch;
            checkState(taken.cardinality() == taken.length(), "The acknowledged offsets have a gap");
            checkState(
                    ends[partition] - starts[partition] == acknowledged,
                    "The end offset differs from what was acknowledged");
            total += acknowledged;
        }
        checkState(total == sent.records(), "Of %s records, %s were acknowledged", sent.records(), total);
    }
}
