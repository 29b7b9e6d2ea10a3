package io.klamm.tools.perf;

import java.util.Locale;

/** What a consumer has read in one stretch of time, and how much of that it spent without partitions. */
final class ConsumerStats {
    static final String TITLES =
            "data.consumed.in.MB, MB.sec, data.consumed.in.nMsg, nMsg.sec, rebalance.time.ms, fetch.time.ms,"
                    + " fetch.MB.sec, fetch.nMsg.sec";

    /** The figures of the stretch, in the order of {@link #TITLES}. */
    record Summary(
            double megabytes,
            double megabytesPerSecond,
            long records,
            double recordsPerSecond,
            long rebalanceMs,
            long fetchMs,
            double fetchMegabytesPerSecond,
            double fetchRecordsPerSecond) {
        String asColumns() {
            return String.format(
                    Locale.ROOT,
                    "%.4f, %.4f, %d, %.4f, %d, %d, %.4f, %.4f",
                    megabytes,
                    megabytesPerSecond,
                    records,
                    recordsPerSecond,
                    rebalanceMs,
                    fetchMs,
                    fetchMegabytesPerSecond,
                    fetchRecordsPerSecond);
        }
    }

    private final long sinceNanos = System.nanoTime();
    private long records;
    private long bytes;
    private long rebalanceMs;

    void add(long moreRecords, long moreBytes) {
        records += moreRecords;
        bytes += moreBytes;
    }

    void addRebalance(long durationMs) {
        rebalanceMs += Math.min(durationMs, ageMs());
    }

    long records() {
        return records;
    }

    long ageMs() {
        return Rates.msSince(sinceNanos);
    }

    /** The amounts are those of {@code whole}, which is this stretch or holds it; the rates are this one's. */
    Summary summary(ConsumerStats whole) {
        long elapsedMs = ageMs();
        long fetchMs = Math.max(0, elapsedMs - rebalanceMs);
        double megabytes = Rates.megabytes(bytes);
        return new Summary(
                Rates.megabytes(whole.bytes),
                Rates.perSecond(megabytes, elapsedMs),
                whole.records,
                Rates.perSecond((double) records, elapsedMs),
                rebalanceMs,
                fetchMs,
                Rates.perSecond(megabytes, fetchMs),
                Rates.perSecond((double) records, fetchMs));
    }
}
