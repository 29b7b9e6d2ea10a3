package io.klamm.group.classic;

import io.klamm.group.records.FieldReader;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.common.utils.Bytes;

/** Reads the topics out of consumers' metadata. Every version of it begins alike: int16 version, array of strings. */
final class Subscriptions {
    static final String CONSUMER_PROTOCOL_TYPE = "consumer";

    /** Beyond this, a set of names would take far more heap than the bytes that the budget has counted. */
    static final int MAX_TOPICS = 1_000_000;

    private Subscriptions() {}

    /** If some metadata cannot be read, any topic may be in use. */
    static Predicate<String> of(List<Bytes> metadata) {
        Set<String> topics = new HashSet<>();
        for (Bytes subscription : metadata) {
            if (!read(subscription, topics)) {
                return topic -> true;
            }
        }
        return topics::contains;
    }

    private static boolean read(Bytes subscription, Set<String> topics) {
        FieldReader in = new FieldReader(ByteBuffer.wrap(subscription.get()));
        try {
            if (in.int16() < 0) {
                return false;
            }
            for (int left = in.count(); left > 0 && topics.size() <= MAX_TOPICS; left--) {
                topics.add(in.string());
            }
            return topics.size() <= MAX_TOPICS;
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            return false;
        }
    }
}
