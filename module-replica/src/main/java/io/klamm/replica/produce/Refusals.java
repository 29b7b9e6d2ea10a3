package io.klamm.replica.produce;

import com.google.common.hash.Hashing;
import io.klamm.log.AppendResult;
import io.klamm.replica.partition.TopicRef;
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
    /** Beyond this many the one that was refused longest ago is forgotten. */
    private static final int MAX_REMEMBERED = 1_000;

    /** A name may be long, so only its fingerprint is kept. */
    private record Writer(long topic, int partition, long producerId, short epoch) {
        Writer(Delivery delivery, SentBatch batch) {
            this(fingerprint(delivery.topic), delivery.data.index(), batch.producerId(), batch.producerEpoch());
        }
    }

    /** The sequences that follow the batch refused last, and the furthest one: they differ after a refused retry. */
    private record Refusal(int afterLast, int afterFurthest, Errors error) {}

    private final Map<Writer, Refusal> latest = new LinkedHashMap<>();

    void add(Delivery delivery, Errors error) {
        SentBatch batch = isPassing(error) ? SentBatch.in(delivery.data) : null;
        if (batch == null || batch.producerId() < 0) {
            return;
        }
        Writer writer = new Writer(delivery, batch);
        Refusal before = latest.remove(writer);
        int next = batch.nextSequence();
        int furthest = before == null ? next : later(next, before.afterFurthest());
        latest.put(writer, new Refusal(next, furthest, error));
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
        Writer writer = new Writer(delivery, batch);
        Refusal before = latest.get(writer);
        if (before != null
                && (batch.baseSequence() == before.afterLast() || batch.baseSequence() == before.afterFurthest())) {
            return new AppendResult.Refused(
                    before.error(), "The batch before this one was refused, and has to be stored first", List.of());
        }
        latest.remove(writer);
        return null;
    }

    /** Sequences have 31 bits, and wrap. */
    private static int later(int sequence, int other) {
        return (sequence - other) << 1 >= 0 ? sequence : other;
    }

    private static long fingerprint(TopicRef topic) {
        return topic.isById()
                ? topic.id().getMostSignificantBits() ^ topic.id().getLeastSignificantBits()
                : Hashing.farmHashFingerprint64()
                        .hashUnencodedChars(topic.name())
                        .asLong();
    }

    private static boolean isPassing(Errors error) {
        return error == Errors.NOT_ENOUGH_REPLICAS || error.exception() instanceof InvalidMetadataException;
    }
}
