package io.klamm.quota.callback;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.internals.Topic;

/** Shows an image in the classes of {@code kafka-clients}. */
final class Clusters {
    private Clusters() {}

    static Cluster of(ClusterImage image, String clusterId, String listenerName) {
        Map<Integer, Node> nodes = new HashMap<>();
        for (BrokerImage broker : image.brokers().values()) {
            Endpoint endpoint = broker.endpoint(listenerName);
            if (endpoint != null) {
                nodes.put(broker.id(), new Node(broker.id(), endpoint.host(), endpoint.port(), broker.rack()));
            }
        }
        List<PartitionInfo> partitions = new ArrayList<>();
        for (TopicImage topic : image.topics()) {
            for (PartitionImage partition : topic.partitions()) {
                partitions.add(new PartitionInfo(
                        topic.name(),
                        partition.index(),
                        nodes.get(partition.leader()),
                        among(nodes, partition.replicas().stream()),
                        among(nodes, partition.isr().stream()),
                        among(
                                nodes,
                                partition.replicas().stream()
                                        .filter(id ->
                                                image.isOffline(id, new PartitionId(topic.id(), partition.index()))))));
            }
        }
        Set<String> internal = image.topics().stream()
                .map(TopicImage::name)
                .filter(Topic::isInternal)
                .collect(Collectors.toSet());
        return new Cluster(clusterId, nodes.values(), partitions, Set.of(), internal, nodes.get(image.controllerId()));
    }

    private static Node[] among(Map<Integer, Node> nodes, Stream<Integer> ids) {
        return ids.map(id -> nodes.getOrDefault(id, new Node(id, "", -1))).toArray(Node[]::new);
    }
}
