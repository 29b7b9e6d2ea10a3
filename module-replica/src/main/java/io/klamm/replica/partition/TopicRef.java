package io.klamm.replica.partition;

import org.apache.kafka.common.Uuid;

/** A topic as a request names it: by id in newer versions, where the name is empty, and by name in older ones. */
public record TopicRef(String name, Uuid id, boolean isById) {
    public static TopicRef named(String name) {
        return new TopicRef(name, Uuid.ZERO_UUID, false);
    }
}
