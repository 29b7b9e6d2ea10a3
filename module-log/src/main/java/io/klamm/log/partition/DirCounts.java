package io.klamm.log.partition;

import io.klamm.core.metrics.Spread;
import io.klamm.log.batch.Flaw;
import java.util.concurrent.atomic.AtomicLongArray;

/** What the logs of one dir count together. Any thread may call it. */
@SuppressWarnings("EnumOrdinal") // An ordinal only picks a counter, and is never stored.
public final class DirCounts {
    final Spread flushNanos = new Spread();
    private final AtomicLongArray flaws = new AtomicLongArray(Flaw.values().length);

    void refused(Flaw flaw) {
        flaws.incrementAndGet(flaw.ordinal());
    }

    public long refusals(Flaw flaw) {
        return flaws.get(flaw.ordinal());
    }

    public Spread.Counts flushes() {
        return flushNanos.counts();
    }
}
