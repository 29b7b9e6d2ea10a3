package io.klamm.log.producer;

import java.util.concurrent.atomic.AtomicLong;

/** Counts the producers that all of a broker's logs remember, against a limit. Any thread may call it. */
public final class ProducerBudget {
    private static final int BYTES_PER_PRODUCER = 400;

    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public ProducerBudget(long limitBytes) {
        limit = limitBytes / BYTES_PER_PRODUCER;
    }

    void add(int producers) {
        used.addAndGet(producers);
    }

    public int count() {
        return used.intValue();
    }

    boolean isSpent() {
        return used.get() > limit;
    }
}
