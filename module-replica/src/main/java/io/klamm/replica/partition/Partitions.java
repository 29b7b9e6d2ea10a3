package io.klamm.replica.partition;

import io.klamm.core.api.LocalReplicas;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Finds the partitions that the image assigns to this broker. Any thread may look; only {@link Replicas} changes it. */
public final class Partitions implements LocalReplicas {
    private final Images images;
    private final Map<String, HostedTopic> byName = new ConcurrentHashMap<>();
    private final Map<Uuid, HostedTopic> byId = new ConcurrentHashMap<>();

    @Inject
    Partitions(Images images) {
        this.images = images;
    }

    public @Nullable Partition find(TopicRef topic, int index) {
        HostedTopic hosted = topic.isById() ? byId.get(topic.id()) : byName.get(topic.name());
        return hosted == null ? null : hosted.partition(index);
    }

    @Override
    public boolean isOffline(Uuid topicId, int index) {
        Partition partition = find(new TopicRef("", topicId, true), index);
        return partition != null && !partition.log().isOnline();
    }

    /** What to tell a client where {@link #find} finds nothing. */
    public Errors whyMissing(TopicRef topic, int index) {
        ClusterImage image = images.current();
        TopicImage known = topic.isById() ? image.topic(topic.id()) : image.topic(topic.name());
        if (known == null && topic.isById()) {
            return Errors.UNKNOWN_TOPIC_ID;
        }
        return known == null || known.partition(index) == null
                ? Errors.UNKNOWN_TOPIC_OR_PARTITION
                : Errors.NOT_LEADER_OR_FOLLOWER;
    }

    @Nullable
    HostedTopic topic(Uuid id) {
        return byId.get(id);
    }

    Collection<HostedTopic> topics() {
        return byId.values();
    }

    void put(HostedTopic topic) {
        byName.put(topic.image().name(), topic);
        byId.put(topic.image().id(), topic);
    }

    void remove(HostedTopic topic) {
        byName.remove(topic.image().name());
        byId.remove(topic.image().id());
    }
}
