package io.klamm.replica.partition;

import io.klamm.core.api.KnownPartitions;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Finds the partitions that the image assigns to this broker. Any thread may look; only {@link Replicas} changes it. */
public final class Partitions implements KnownPartitions {
    private final Images images;
    private final Map<String, HostedTopic> byName = new ConcurrentHashMap<>();
    private final Map<Uuid, HostedTopic> byId = new ConcurrentHashMap<>();

    @Inject
    public Partitions(Images images) {
        this.images = images;
    }

    public @Nullable Partition find(TopicRef topic, int index) {
        HostedTopic hosted = topic.isById() ? byId.get(topic.id()) : byName.get(topic.name());
        return hosted == null ? null : hosted.partition(index);
    }

    /** Null for an id that no topic has. */
    public @Nullable String nameOf(TopicRef topic) {
        if (!topic.isById()) {
            return topic.name();
        }
        HostedTopic hosted = byId.get(topic.id());
        TopicImage known = hosted != null ? hosted.image() : images.current().topic(topic.id());
        return known == null ? null : known.name();
    }

    /** Null unless the partition has a leader that a client on this listener can reach. */
    public @Nullable NewLeader leaderOf(TopicRef topic, int index, String listenerName) {
        ClusterImage image = images.current();
        Partition partition = find(topic, index);
        TopicImage known = topic.isById() ? image.topic(topic.id()) : image.topic(topic.name());
        PartitionImage state = partition != null ? partition.state() : known == null ? null : known.partition(index);
        BrokerImage leader = state == null ? null : image.brokers().get(state.leader());
        Endpoint endpoint = leader == null ? null : leader.endpoint(listenerName);
        return state == null || leader == null || endpoint == null
                ? null
                : new NewLeader(leader, state.leaderEpoch(), endpoint);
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

    @Override
    public boolean exists(TopicPartition partition) {
        TopicImage topic = images.current().topic(partition.topic());
        return topic != null && topic.partition(partition.partition()) != null;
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
