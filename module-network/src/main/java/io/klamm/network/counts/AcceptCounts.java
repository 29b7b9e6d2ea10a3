package io.klamm.network.counts;

import java.util.concurrent.atomic.LongAdder;

/** What the acceptor has done with one listener's new connections. Any thread may add to it. */
public final class AcceptCounts {
    public final LongAdder accepted = new LongAdder();

    /** The waits for the listener's or the broker's connection rate. */
    public final Holds byListener = new Holds();

    /** The waits for an address's connection rate. */
    public final Holds byAddress = new Holds();

    /** Some waits. */
    public static final class Holds {
        final LongAdder count = new LongAdder();
        final LongAdder sumMs = new LongAdder();

        public void add(long delayMs) {
            count.increment();
            sumMs.add(delayMs);
        }
    }
}
