package io.klamm.log.producer;

import io.klamm.log.AppendResult;
import io.klamm.log.batch.ValidBatch;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The transactions whose first write to a log waits for their coordinator's word (KIP-890). A marker that comes
 * meanwhile voids the wait, so that a late write cannot open a transaction which nobody ends. The log's lock guards it.
 */
final class Verifications {
    /** Beyond this many the oldest is forgotten, and has to be asked for again. */
    private static final int MAX_WAITING = 1_000;

    private static final class Waiting {
        final short epoch;
        int firstSequence;
        volatile boolean confirmed;

        Waiting(short epoch, int firstSequence) {
            this.epoch = epoch;
            this.firstSequence = firstSequence;
        }
    }

    private final Map<Long, Waiting> byProducer = new LinkedHashMap<>(0);

    /** Null if {@code batch} may open its transaction. */
    @Nullable
    AppendResult answerFor(ValidBatch batch) {
        Waiting waiting = byProducer.get(batch.producerId());
        if (waiting == null || waiting.epoch != batch.producerEpoch()) {
            if (byProducer.size() >= MAX_WAITING) {
                byProducer.remove(byProducer.keySet().iterator().next());
            }
            waiting = new Waiting(batch.producerEpoch(), batch.baseSequence());
            byProducer.put(batch.producerId(), waiting);
        }
        Waiting asked = waiting;
        asked.firstSequence = Math.min(asked.firstSequence, batch.baseSequence());
        return asked.confirmed
                ? null
                : new AppendResult.Unverified(batch.producerId(), batch.producerEpoch(), () -> asked.confirmed = true);
    }

    /** The lowest sequence that has waited, which no later batch may overtake; -1 if none has. */
    int firstSequence(ValidBatch batch) {
        Waiting waiting = byProducer.get(batch.producerId());
        return waiting == null || waiting.epoch != batch.producerEpoch()
                ? -1
                : Math.min(waiting.firstSequence, batch.baseSequence());
    }

    void forget(long producerId) {
        byProducer.remove(producerId);
    }

    void clear() {
        byProducer.clear();
    }
}
