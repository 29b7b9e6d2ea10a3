package io.klamm.metadata;

import java.util.Collection;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;

/** The cluster as this broker last read it. It is immutable, and shares structure with the image it was made from. */
public final class ClusterImage {
    public static final int NO_CONTROLLER = -1;
    public static final ClusterImage EMPTY = new ClusterImage(
            HashTreePMap.empty(), HashTreePMap.empty(), HashTreePSet.empty(), HashTreePMap.empty(), Members.NONE);

    private static final String DEFAULT_ENTITY = "<default>";

    private record Members(Map<Integer, BrokerImage> brokers, int controllerId, boolean admitted) {
        static final Members NONE = new Members(Map.of(), NO_CONTROLLER, false);
    }

    private final PMap<String, TopicImage> topicsByName;
    private final PMap<Uuid, TopicImage> topicsById;
    private final PSet<Uuid> tombstones;
    private final PMap<String, Map<String, String>> brokerConfigs;
    private final Members members;

    private ClusterImage(
            PMap<String, TopicImage> topicsByName,
            PMap<Uuid, TopicImage> topicsById,
            PSet<Uuid> tombstones,
            PMap<String, Map<String, String>> brokerConfigs,
            Members members) {
        this.topicsByName = topicsByName;
        this.topicsById = topicsById;
        this.tombstones = tombstones;
        this.brokerConfigs = brokerConfigs;
        this.members = members;
    }

    public @Nullable TopicImage topic(String name) {
        return topicsByName.get(name);
    }

    public @Nullable TopicImage topic(Uuid id) {
        return topicsById.get(id);
    }

    /** In no particular order. */
    public Collection<TopicImage> topics() {
        return topicsByName.values();
    }

    /** Only this is licence to delete a topic's data. A topic that is merely absent may have been lost. */
    public boolean wasDeleted(Uuid id) {
        return tombstones.contains(id);
    }

    /** The registered brokers, by id. */
    public Map<Integer, BrokerImage> brokers() {
        return members.brokers();
    }

    /** Whether the broker is away, or a disk keeps its replica of {@code partition} from serving. */
    public boolean isOffline(int brokerId, PartitionId partition) {
        BrokerImage broker = brokers().get(brokerId);
        return broker == null || broker.status().offline().contains(partition);
    }

    /** A broker id, or {@link #NO_CONTROLLER}. */
    public int controllerId() {
        return members.controllerId();
    }

    /**
     * Whether this broker may lead. Until the controller has taken its previous incarnation out and raised the leader
     * epochs, a partition that names it as leader means that previous incarnation. It turns false again when the
     * registration is lost.
     */
    public boolean admitted() {
        return members.admitted();
    }

    /** One broker's dynamic settings as they are stored, unchecked. */
    public Map<String, String> brokerConfig(int brokerId) {
        return brokerConfigs.getOrDefault(Integer.toString(brokerId), Map.of());
    }

    /** The dynamic settings for all brokers as they are stored, unchecked. */
    public Map<String, String> defaultBrokerConfig() {
        return brokerConfigs.getOrDefault(DEFAULT_ENTITY, Map.of());
    }

    /** Adds {@code topic}, in place of any other of its name. */
    public ClusterImage withTopic(TopicImage topic) {
        ClusterImage rest = withoutTopic(topic.name());
        return new ClusterImage(
                rest.topicsByName.plus(topic.name(), topic),
                rest.topicsById.plus(topic.id(), topic),
                tombstones,
                brokerConfigs,
                members);
    }

    public ClusterImage withoutTopic(String name) {
        TopicImage topic = topicsByName.get(name);
        return topic == null
                ? this
                : new ClusterImage(
                        topicsByName.minus(name), topicsById.minus(topic.id()), tombstones, brokerConfigs, members);
    }

    public ClusterImage withTombstone(Uuid id) {
        return new ClusterImage(topicsByName, topicsById, tombstones.plus(id), brokerConfigs, members);
    }

    public ClusterImage withoutTombstone(Uuid id) {
        return new ClusterImage(topicsByName, topicsById, tombstones.minus(id), brokerConfigs, members);
    }

    /** Sets the dynamic settings of {@code entity}, which is a broker id or {@code <default>}. */
    public ClusterImage withBrokerConfig(String entity, Map<String, String> config) {
        return new ClusterImage(
                topicsByName, topicsById, tombstones, brokerConfigs.plus(entity, Map.copyOf(config)), members);
    }

    public ClusterImage withBrokers(Map<Integer, BrokerImage> brokers) {
        return with(new Members(Map.copyOf(brokers), controllerId(), admitted()));
    }

    public ClusterImage withControllerId(int controllerId) {
        return with(new Members(brokers(), controllerId, admitted()));
    }

    public ClusterImage withAdmitted(boolean admitted) {
        return with(new Members(brokers(), controllerId(), admitted));
    }

    private ClusterImage with(Members changed) {
        return new ClusterImage(topicsByName, topicsById, tombstones, brokerConfigs, changed);
    }
}
