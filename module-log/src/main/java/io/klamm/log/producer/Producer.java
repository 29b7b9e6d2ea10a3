package io.klamm.log.producer;

import java.util.ArrayDeque;
import java.util.Deque;

/** What a partition remembers of one idempotent producer. The log's lock guards it. */
final class Producer {
    /** As many as a client may have in flight. */
    static final int REMEMBERED_BATCHES = 5;

    static final long NO_TRANSACTION = -1;

    /** @param appendedMs the broker's time, so that a producer of old timestamps does not expire at once */
    record Written(int lastSequence, long lastOffset, int offsetDelta, long appendedMs) {}

    final Deque<Written> batches = new ArrayDeque<>(REMEMBERED_BATCHES);
    short epoch;
    long lastSeenMs;
    int coordinatorEpoch = -1;
    long transactionFirstOffset = NO_TRANSACTION;

    Producer(short epoch) {
        this.epoch = epoch;
    }

    /** Sequences wrap from the largest int to 0. */
    static int sequenceAfter(int sequence, int steps) {
        return (sequence + steps) & Integer.MAX_VALUE;
    }

    int nextSequence() {
        return batches.isEmpty() ? 0 : sequenceAfter(batches.getLast().lastSequence(), 1);
    }

    void see(short seenEpoch, long nowMs) {
        if (seenEpoch != epoch) {
            epoch = seenEpoch;
            batches.clear();
        }
        lastSeenMs = nowMs;
    }

    void remember(Written batch) {
        if (batches.size() == REMEMBERED_BATCHES) {
            batches.removeFirst();
        }
        batches.addLast(batch);
    }
}
