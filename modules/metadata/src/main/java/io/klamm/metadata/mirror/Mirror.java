package io.klamm.metadata.mirror;

import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.znode.Znode;
import java.util.Map;

/**
 * The image, with the facts about znodes that a writer needs as well: versions, what exists, and topics that are only
 * half made or half removed. It is immutable.
 *
 * @param topics by name, every name that any znode mentions
 * @param requests by path, the requests to reassign and to elect that old tools have left
 */
public record Mirror(
        ClusterImage image,
        Map<String, StoredTopic> topics,
        Members members,
        Map<String, Znode> requests,
        Entities entities) {
    static final Mirror EMPTY = new Mirror(ClusterImage.EMPTY, Map.of(), Members.NONE, Map.of(), Entities.NONE);

    /** One without znodes, if the name is unknown. */
    public StoredTopic topic(String name) {
        StoredTopic topic = topics.get(name);
        return topic != null ? topic : StoredTopic.absent(name);
    }
}
