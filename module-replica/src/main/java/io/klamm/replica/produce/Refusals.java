package io.klamm.replica.produce;

import io.klamm.log.AppendResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.InvalidMetadataException;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection's idempotent batches from overtaking a refused one that will be sent again. A log takes any sequence
 * from a producer that it does not know, so if its partition became ready between two batches in flight, it would store the
 * second and refuse the first for ever. The thread that appends the connection's requests owns it.
 */
final class Refusals {
    /** Beyond this many the oldest is forgotten. */
    private static final int MAX_REMEMBERED = 1_000;

    /** A name may be long, so only its hash is kept. A collision costs at most a retry. */
    private record Writer(int topicHash, int partition, long producerId, short epoch) {
        Writer(Delivery delivery, SentBatch batch) {
            this(delivery.topic.hashCode(), delivery.data.index(), batch.producerId(), batch.producerEpoch());
        }
    }

    private record Refusal(int nextSequence, Errors error) {}

    private final Map<Writer, Refusal> latest = new LinkedHashMap<>();

    void add(Delivery delivery, Errors error) {
        SentBatch batch = isPassing(error) ? SentBatch.in(delivery.data) : null;
        if (batch == null || batch.producerId() < 0) {
            return;
        }
        latest.put(new Writer(delivery, batch), new Refusal(batch.nextSequence(), error));
        if (latest.size() > MAX_REMEMBERED) {
            latest.remove(latest.keySet().iterator().next());
        }
    }

    /** Whether {@link #objectionTo} has to see this batch before a log does. */
    boolean concern(Delivery delivery) {
        SentBatch batch = latest.isEmpty() ? null : SentBatch.in(delivery.data);
        return batch != null && latest.containsKey(new Writer(delivery, batch));
    }

    /** The same error again for the batch right behind a refused one. Any other is a retry, and ends the matter. */
    AppendResult.@Nullable Refused objectionTo(Delivery delivery) {
        SentBatch batch = latest.isEmpty() ? null : SentBatch.in(delivery.data);
        if (batch == null) {
            return null;
        }
        Refusal before = latest.remove(new Writer(delivery, batch));
        return before != null && before.nextSequence() == batch.baseSequence()
                ? new AppendResult.Refused(
                        before.error(), "The batch before this one was refused, and has to be stored first", List.of())
                : null;
    }

    private static boolean isPassing(Errors error) {
        return error == Errors.NOT_ENOUGH_REPLICAS || error.exception() instanceof InvalidMetadataException;
    }
}
