package io.klamm.group.classic;

import io.klamm.coordinator.format.FieldReader;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.utils.Bytes;

/** Reads the topics out of consumers' metadata. Every version of it begins alike: int16 version, array of strings. */
public final class Subscriptions {
    public static final String CONSUMER_PROTOCOL_TYPE = "consumer";

    private Subscriptions() {}

    /**
     * Those of {@code topics} that the metadata names, or all of them if some of it cannot be read. No other name is
     * kept, since a set of names takes many times the bytes that the budget has counted.
     */
    static Set<String> among(Set<String> topics, List<Bytes> metadata) {
        Set<String> named = new HashSet<>();
        for (Bytes subscription : metadata) {
            if (!read(subscription, topics, named)) {
                return topics;
            }
        }
        return named;
    }

    private static boolean read(Bytes subscription, Set<String> sought, Set<String> found) {
        FieldReader in = new FieldReader(ByteBuffer.wrap(subscription.get()));
        try {
            if (in.int16() < 0) {
                return false;
            }
            for (int left = in.count(); left > 0; left--) {
                String topic = in.string();
                if (sought.contains(topic)) {
                    found.add(topic);
                }
            }
            return true;
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            return false;
        }
    }
}
