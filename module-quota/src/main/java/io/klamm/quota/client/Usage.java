package io.klamm.quota.client;

import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What the clients that share one quota have used of it. Any thread may call it. */
final class Usage {
    /** For clients beyond the limits of {@link Usages}, and for addresses. */
    static final Usage UNLISTED = new Usage(List.of());

    final List<String> tags;
    final DoubleAdder amount = new DoubleAdder();
    final LongAdder requests = new LongAdder();
    final LongAdder throttledMs = new LongAdder();

    /** The latest that was charged; null until one is. */
    volatile @Nullable Share share;

    volatile long usedAtMs;

    Usage(List<String> tags) {
        this.tags = tags;
    }

    void add(Share charged, double spent, long waitMs, long nowMs) {
        if (!tags.isEmpty()) {
            amount.add(spent);
            requests.increment();
            throttledMs.add(waitMs);
            share = charged;
            usedAtMs = nowMs;
        }
    }
}
