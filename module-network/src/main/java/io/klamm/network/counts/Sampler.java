package io.klamm.network.counts;

/**
 * Picks which of one connection's Produce requests are timed. All are, until they come so fast that the clock and the
 * histograms would take a noticeable share of each; then one stands for several. The connection's loop owns it.
 */
public final class Sampler {
    /** A prime, so that it does not fall in step with a client's pipeline. */
    static final int STRIDE = 17;

    private static final long FAST_NANOS = 500_000;
    private static final int FAST_IN_A_ROW = 16;

    private int skipped;
    private int fast;
    private long timedAtNanos;

    /** How many requests the next one stands for: 0 if it is not to be timed. Otherwise call {@link #timed}. */
    public int nextWeight() {
        if (fast == FAST_IN_A_ROW && skipped < STRIDE - 1) {
            skipped++;
            return 0;
        }
        return skipped + 1;
    }

    public void timed(long nowNanos) {
        fast = nowNanos - timedAtNanos < FAST_NANOS * (skipped + 1) ? Math.min(fast + 1, FAST_IN_A_ROW) : 0;
        timedAtNanos = nowNanos;
        skipped = 0;
    }
}
