package io.klamm.log.producer;

import com.google.common.collect.Iterables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What a partition remembers of one idempotent producer. The log's lock guards it. */
final class Producer {
    /** As many as a client may have in flight. */
    static final int REMEMBERED_BATCHES = 5;

    static final long NO_TRANSACTION = -1;

    /** @param appendedMs the broker's time, so that a producer of old timestamps does not expire at once */
    record Written(int lastSequence, long lastOffset, int offsetDelta, long appendedMs) {}

    final Deque<Written> batches = new ArrayDeque<>(REMEMBERED_BATCHES);
    /**
     * The batches as they were when another leader took over. A client may have these in flight to the old leader while
     * it sends any number of later ones to the new, and retries them only when the old one fails it.
     */
    private List<Written> ofEarlierLeader = List.of();

    private int leaderEpoch = -1;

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
            ofEarlierLeader = List.of();
        }
        lastSeenMs = nowMs;
    }

    /** Those that a retry is compared with. */
    Iterable<Written> recognised() {
        return Iterables.concat(batches, ofEarlierLeader);
    }

    void remember(Written batch, int underLeaderEpoch) {
        if (underLeaderEpoch != leaderEpoch) {
            leaderEpoch = underLeaderEpoch;
            ofEarlierLeader = List.copyOf(batches);
        }
        remember(batch);
    }

    void remember(Written batch) {
        if (batches.size() == REMEMBERED_BATCHES) {
            batches.removeFirst();
        }
        batches.addLast(batch);
    }
}
