package io.klamm.controller.topics;

import com.google.common.collect.Maps;
import io.klamm.config.BrokerConfig;
import io.klamm.core.quota.Meter;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.BrokerStatus;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.session.Write;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.message.CreatePartitionsRequestData.CreatePartitionsAssignment;
import org.apache.kafka.common.message.CreatePartitionsRequestData.CreatePartitionsTopic;

/**
 * The broker's own rules for new topics and partitions, for a tool that writes to ZooKeeper itself. What they do not
 * allow is a {@link Refusal}.
 */
public final class TopicWrites {
    private TopicWrites() {}

    /** With an {@code assignment} that is not empty, the two counts are not looked at. */
    public static List<Write> create(
            Mirror mirror,
            String name,
            int partitions,
            int replicationFactor,
            List<List<Integer>> assignment,
            Map<String, String> config) {
        return new Creations(mirror, BrokerConfig.of(Map.of()))
                .plan(new TopicSpec(name, partitions, replicationFactor, assignment, config))
                .writes();
    }

    /** {@code added} has the brokers of each new partition, or is empty to have them chosen. */
    public static List<Write> grow(Mirror mirror, String name, int partitions, List<List<Integer>> added) {
        CreatePartitionsTopic asked = new CreatePartitionsTopic()
                .setName(name)
                .setCount(partitions)
                .setAssignments(
                        added.isEmpty()
                                ? null
                                : added.stream()
                                        .map(ids -> new CreatePartitionsAssignment().setBrokerIds(ids))
                                        .toList());
        return CreatePartitionsHandler.plan(mirror.topic(name), asked, new PartitionRules(mirror.image()), Meter.FREE)
                .writes();
    }

    /** The brokers of a new topic's partitions, chosen as if there were no racks. */
    public static List<List<Integer>> placeWithoutRacks(Set<Integer> brokerIds, int partitions, int replicationFactor) {
        Map<Integer, BrokerImage> brokers =
                Maps.toMap(brokerIds, id -> new BrokerImage(id, 0, null, List.of(), null, BrokerStatus.NONE, 0));
        return new PartitionRules(ClusterImage.EMPTY.withBrokers(brokers))
                .place(partitions, replicationFactor, List.of());
    }
}
