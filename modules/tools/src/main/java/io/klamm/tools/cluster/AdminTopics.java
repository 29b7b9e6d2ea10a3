package io.klamm.tools.cluster;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * Topics through a broker.
 *
 * @param pageSize the most partitions in one reply to a describe
 */
public record AdminTopics(Admin admin, int pageSize) implements Topics {
    public AdminTopics(Admin admin) {
        this(admin, new DescribeTopicsOptions().partitionSizeLimitPerResponse());
    }

    @Override
    public NavigableSet<String> names() throws Exception {
        return new TreeSet<>(admin.listTopics(new ListTopicsOptions().listInternal(true))
                .names()
                .get());
    }

    /** A broker hides them. */
    @Override
    public Set<String> markedForDeletion() {
        return Set.of();
    }

    @Override
    public List<TopicState> describe(Collection<String> names) throws Exception {
        KafkaFuture<Map<ConfigResource, Config>> configs = admin.describeConfigs(
                        names.stream().map(AdminTopics::resourceOf).toList())
                .all();
        // First, so that a move which ends in between does not leave replicas that nothing explains.
        Map<TopicPartition, PartitionReassignment> moves = moves();
        Map<String, TopicDescription> topics = admin.describeTopics(
                        names, new DescribeTopicsOptions().partitionSizeLimitPerResponse(pageSize))
                .allTopicNames()
                .get();
        List<TopicState> states = new ArrayList<>();
        for (TopicDescription topic : new TreeMap<>(topics).values()) {
            states.add(stateOf(topic, requireNonNull(configs.get().get(resourceOf(topic.name()))), moves));
        }
        return states;
    }

    private static ConfigResource resourceOf(String topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }

    /** None for a user who may describe topics, but not the cluster. */
    private Map<TopicPartition, PartitionReassignment> moves() throws Exception {
        try {
            return admin.listPartitionReassignments().reassignments().get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ClusterAuthorizationException
                    || e.getCause() instanceof UnsupportedVersionException) {
                return Map.of();
            }
            throw e;
        }
    }

    private static TopicState stateOf(
            TopicDescription topic, Config config, Map<TopicPartition, PartitionReassignment> moves) {
        Map<String, String> set = new LinkedHashMap<>();
        config.entries().stream()
                .filter(entry -> !entry.isDefault())
                .forEach(entry -> set.put(entry.name(), String.valueOf(entry.value())));
        List<TopicState.Partition> partitions = topic.partitions().stream()
                .map(info -> partitionOf(info, moves.get(new TopicPartition(topic.name(), info.partition()))))
                .sorted(comparingInt(TopicState.Partition::partition))
                .toList();
        Integer minIsr = Integer.valueOf(
                config.get(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG).value());
        return new TopicState(topic.name(), topic.topicId(), set, minIsr, partitions);
    }

    private static TopicState.Partition partitionOf(TopicPartitionInfo info, @Nullable PartitionReassignment move) {
        return new TopicState.Partition(
                info.partition(),
                info.leader() == null ? TopicState.NO_LEADER : info.leader().id(),
                idsOf(info.replicas()),
                idsOf(info.isr()),
                move == null ? List.of() : move.addingReplicas(),
                move == null ? List.of() : move.removingReplicas(),
                idsOf(info.elr()),
                idsOf(info.lastKnownElr()));
    }

    private static List<Integer> idsOf(@Nullable List<Node> nodes) {
        return nodes == null ? List.of() : nodes.stream().map(Node::id).toList();
    }

    @Override
    public NavigableMap<Integer, String> brokers() throws Exception {
        NavigableMap<Integer, String> racks = new TreeMap<>();
        admin.describeCluster().nodes().get().forEach(node -> racks.put(node.id(), node.hasRack() ? node.rack() : ""));
        return racks;
    }

    @Override
    public void create(Spec topic) throws Exception {
        Map<Integer, List<Integer>> byIndex = new TreeMap<>();
        topic.assignment().forEach(replicas -> byIndex.put(byIndex.size(), replicas));
        NewTopic asked = byIndex.isEmpty()
                ? new NewTopic(topic.name(), topic.partitions(), (short) topic.replicationFactor())
                : new NewTopic(topic.name(), byIndex);
        admin.createTopics(List.of(asked.configs(topic.config()))).all().get();
    }

    @Override
    public void grow(String name, int partitions, List<List<Integer>> added) throws Exception {
        admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions, added.isEmpty() ? null : added)))
                .all()
                .get();
    }

    @Override
    public void delete(Collection<String> names) throws Exception {
        admin.deleteTopics(names).all().get();
    }
}
