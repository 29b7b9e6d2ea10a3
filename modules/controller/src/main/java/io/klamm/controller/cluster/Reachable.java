package io.klamm.controller.cluster;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;

/**
 * A partition as a client on one listener can reach it.
 *
 * @param leader {@link PartitionImage#NO_LEADER} unless {@code error} is {@code NONE}
 */
record Reachable(Errors error, int leader, List<Integer> offline) {
    static Reachable of(TopicImage topic, PartitionImage partition, ClusterImage image, String listenerName) {
        PartitionId id = new PartitionId(topic.id(), partition.index());
        List<Integer> offline = partition.replicas().stream()
                .filter(broker -> image.isOffline(broker, id))
                .toList();
        BrokerImage leader =
                offline.contains(partition.leader()) ? null : image.brokers().get(partition.leader());
        if (leader != null && leader.endpoint(listenerName) != null) {
            return new Reachable(Errors.NONE, leader.id(), offline);
        }
        return new Reachable(
                leader == null ? Errors.LEADER_NOT_AVAILABLE : Errors.LISTENER_NOT_FOUND,
                PartitionImage.NO_LEADER,
                offline);
    }
}
