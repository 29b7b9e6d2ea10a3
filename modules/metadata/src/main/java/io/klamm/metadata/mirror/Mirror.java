package io.klamm.metadata.mirror;

import io.klamm.metadata.ClusterImage;
import java.util.Map;

/**
 * The image, with the facts about znodes that a writer needs as well: versions, what exists, and topics that are only
 * half made or half removed. It is immutable.
 *
 * @param topics by name, every name that any znode mentions
 */
public record Mirror(ClusterImage image, Map<String, StoredTopic> topics, Members members) {
    static final Mirror EMPTY = new Mirror(ClusterImage.EMPTY, Map.of(), Members.NONE);

    /** One without znodes, if the name is unknown. */
    public StoredTopic topic(String name) {
        StoredTopic topic = topics.get(name);
        return topic != null ? topic : StoredTopic.absent(name);
    }
}
