package io.klamm.replica.partition;

import static java.util.Objects.requireNonNull;

import io.klamm.config.TopicConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.log.Logs;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides the fate of replica folders. Data is never deleted on a guess: only its topic's tombstone removes a folder, or a partition that has a leader and has no use for it.
 * One that the image does not account for stays where it is, so that it is served again once its znode is restored,
 * and is set aside only when another topic needs its name. {@link Replicas} owns it.
 */
final class Folders {
    private static final Logger LOG = LoggerFactory.getLogger(Folders.class);

    /** @param partition null if this process has not opened the folder */
    private record Unclaimed(
            Optional<Uuid> topicId, @Nullable Partition partition) {}

    private final Logs logs;
    private final Host host;
    private final LocalBroker broker;
    private final Map<TopicPartition, Unclaimed> unclaimed = new HashMap<>();
    private final Set<TopicPartition> unreported = new HashSet<>();

    Folders(Logs logs, Host host, LocalBroker broker) {
        this.host = host;
        this.broker = broker;
        this.logs = logs;
    }

    void takeStock() {
        logs.unopened().forEach((name, topicId) -> add(name, new Unclaimed(topicId, null)));
    }

    /** The image no longer assigns this partition here. */
    void abandon(Partition partition) {
        add(
                partition.id().topicPartition(),
                new Unclaimed(Optional.of(partition.id().topicId()), partition));
    }

    private void add(TopicPartition name, Unclaimed folder) {
        unclaimed.put(name, folder);
        unreported.add(name);
    }

    void bootEnded() {
        logs.bootEnded();
    }

    boolean areAllDirsOnline() {
        return logs.areAllDirsOnline();
    }

    /** Whether it is certain that no log dir has the replica. */
    boolean lacks(TopicIdPartition id) {
        Unclaimed found = unclaimed.get(id.topicPartition());
        return logs.areAllDirsOnline()
                && (found == null || !found.topicId().orElse(id.topicId()).equals(id.topicId()));
    }

    Partition open(TopicIdPartition id, TopicConfig config, ClusterImage image) {
        TopicPartition name = id.topicPartition();
        Unclaimed found = unclaimed.remove(name);
        Uuid owner = found == null ? id.topicId() : found.topicId().orElse(id.topicId());
        if (owner.equals(id.topicId())) {
            Partition known = found == null ? null : found.partition();
            if (known != null) {
                known.log().reconfigure(config);
                return known;
            }
        } else if (image.wasDeleted(owner)) {
            logs.delete(name);
        } else {
            LOG.warn(
                    "Setting the folder of {} aside: it belongs to topic id {}, and the topic is now {}",
                    name,
                    owner,
                    id.topicId());
            logs.setAside(name);
        }
        return new Partition(id, logs.open(id, config), host);
    }

    /** Deletes what has a tombstone or has moved to other brokers, and reports the rest once. */
    void sweep(ClusterImage image) {
        for (var folders = unclaimed.entrySet().iterator(); folders.hasNext(); ) {
            Map.Entry<TopicPartition, Unclaimed> folder = folders.next();
            if (folder.getValue()
                    .topicId()
                    .filter(id -> image.wasDeleted(id) || hasMoved(image.topic(id), folder.getKey()))
                    .isPresent()) {
                logs.delete(folder.getKey());
                folders.remove();
            }
        }
        // Before that, the controller may still have to give a topic its id.
        if (image.admitted()) {
            unreported.stream()
                    .filter(name -> unclaimed.containsKey(name) && !isLeaving(name, image))
                    .forEach(name -> LOG.warn(
                            "The folder of {} is kept but not served: ZooKeeper neither assigns it to this broker nor"
                                    + " says that its topic was deleted",
                            name));
            unreported.clear();
        }
    }

    /** The image may show a move's new replicas before the state that lets the old ones go. */
    private boolean isLeaving(TopicPartition name, ClusterImage image) {
        Unclaimed folder = requireNonNull(unclaimed.get(name));
        return folder.partition() != null
                && folder.topicId()
                        .map(image::topic)
                        .map(topic -> topic.partition(name.partition()))
                        .isPresent();
    }

    private boolean hasMoved(@Nullable TopicImage topic, TopicPartition name) {
        PartitionImage state =
                topic == null || !topic.name().equals(name.topic()) ? null : topic.partition(name.partition());
        return state != null
                && state.replicas().contains(state.leader())
                && !state.replicas().contains(broker.id())
                && !state.candidates().all().contains(broker.id());
    }
}
