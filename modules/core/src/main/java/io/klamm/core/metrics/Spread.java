package io.klamm.core.metrics;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Counts values by their size, in buckets that are at most an eighth as wide as their values. Any thread may record,
 * with no lock. Threads are spread over stripes, each of which is allocated once, at its first use.
 */
public final class Spread {
    private static final int STEP_BITS = 3;
    private static final int STEPS = 1 << STEP_BITS;

    /** In nanoseconds, nearly five hours. */
    private static final long LARGEST = (1L << 44) - 1;

    private static final int BUCKETS = bucketOf(LARGEST) + 1;
    private static final int STRIPES =
            Integer.highestOneBit(Math.min(8, Runtime.getRuntime().availableProcessors()));

    /** Each has the buckets, and then the sum. */
    private final AtomicReferenceArray<@Nullable AtomicLongArray> stripes = new AtomicReferenceArray<>(STRIPES);

    /** A negative value counts as 0. */
    public void record(long value) {
        record(value, 1);
    }

    /** Counts {@code value} as if it had come {@code times}. */
    public void record(long value, int times) {
        int index = System.identityHashCode(Thread.currentThread()) & (STRIPES - 1);
        AtomicLongArray stripe = stripes.get(index);
        if (stripe == null) {
            stripes.compareAndSet(index, null, new AtomicLongArray(BUCKETS + 1));
            stripe = requireNonNull(stripes.get(index));
        }
        if (value <= 0) {
            stripe.addAndGet(0, times);
        } else {
            stripe.addAndGet(bucketOf(Math.min(value, LARGEST)), times);
            stripe.addAndGet(BUCKETS, value * times);
        }
    }

    /** All that it has ever recorded. */
    public Counts counts() {
        long[] cells = new long[BUCKETS + 1];
        for (int index = 0; index < STRIPES; index++) {
            AtomicLongArray stripe = stripes.get(index);
            for (int cell = 0; stripe != null && cell < cells.length; cell++) {
                cells[cell] += stripe.get(cell);
            }
        }
        return new Counts(cells);
    }

    private static int bucketOf(long value) {
        int shift = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(value) - STEP_BITS);
        return shift * STEPS + (int) (value >> shift);
    }

    private static double middleOf(int bucket) {
        int shift = Math.max(0, bucket / STEPS - 1);
        return (double) ((long) (bucket - shift * STEPS) << shift) + (double) ((1L << shift) - 1) / 2;
    }

    /** Some values, each known to a sixteenth, with their exact sum. It is immutable. */
    public static final class Counts {
        public static final Counts NONE = new Counts(new long[BUCKETS + 1]);

        private final long[] cells;
        private final long count;

        private Counts(long[] cells) {
            this.cells = cells;
            count = Arrays.stream(cells, 0, BUCKETS).sum();
        }

        public Counts plus(Counts other) {
            return combined(other, 1);
        }

        public Counts since(Counts earlier) {
            return combined(earlier, -1);
        }

        private Counts combined(Counts other, int sign) {
            long[] result = new long[cells.length];
            Arrays.setAll(result, cell -> cells[cell] + sign * other.cells[cell]);
            return new Counts(result);
        }

        public long count() {
            return count;
        }

        public long sum() {
            return cells[BUCKETS];
        }

        /** 0 without values, like the next two. */
        public double mean() {
            return count == 0 ? 0 : (double) sum() / (double) count;
        }

        /** 0 gives the smallest value, and 1 the largest. */
        public double quantile(double share) {
            long left = Math.max(1, (long) Math.ceil(share * (double) count));
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                left -= cells[bucket];
                if (left <= 0) {
                    return middleOf(bucket);
                }
            }
            return 0;
        }

        public double standardDeviation() {
            double squares = 0;
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                squares += (double) cells[bucket] * Math.pow(middleOf(bucket) - mean(), 2);
            }
            return count < 2 ? 0 : Math.sqrt(squares / (double) (count - 1));
        }
    }
}
