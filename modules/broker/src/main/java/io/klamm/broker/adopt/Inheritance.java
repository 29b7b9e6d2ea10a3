package io.klamm.broker.adopt;

import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/**
 * Decides which topic a folder from Kafka belongs to. Before 2.8 folders have no topic id. Later ones may have another
 * than their topic, since old tools erase it from ZooKeeper and Kafka's next controller makes up a new one.
 *
 * @param deleted the first id that was deleted under each name
 */
record Inheritance(Mirror mirror, Map<String, Uuid> deleted, int brokerId) {
    /** Folders are tied to their topics only until the cluster has admitted their broker once. */
    static boolean isFirstBoot(Mirror mirror, int brokerId) {
        return !mirror.members().admissions().containsKey(brokerId);
    }

    /** Nothing if the folder stays as it is. {@code label} is the id that it has. */
    Optional<Uuid> newLabel(TopicPartition partition, Optional<Uuid> label) {
        StoredTopic topic = mirror.topic(partition.topic());
        if (label.isPresent()) {
            return isInUse(partition, label.get())
                    ? Optional.ofNullable(topic.id()).filter(id -> !id.equals(label.get()))
                    : Optional.empty();
        }
        // The folder is older than any topic that Klamm has made under its name.
        if (deleted.containsKey(partition.topic())) {
            return Optional.of(deleted.get(partition.topic()));
        }
        // With an id that no topic has, a later namesake does not inherit its records.
        return topic.exists() ? Optional.ofNullable(topic.id()) : Optional.of(Uuid.randomUuid());
    }

    /** Whether the cluster counts on the folder for the topic that has its name now. If not, it may be a namesake's. */
    boolean isInUse(TopicPartition partition, Uuid label) {
        StoredTopic.State state = mirror.topic(partition.topic()).state(partition.partition());
        return state != null
                && state.node().candidates().all().contains(brokerId)
                && !mirror.image().wasDeleted(label);
    }
}
