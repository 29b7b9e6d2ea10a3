package io.klamm.doctor.facts;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.klamm.core.text.UserText;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * The brokers that are up, and the topics that this user may describe.
 *
 * @param controllerId -1 for none
 * @param topics each with its partitions in order
 */
public record Layout(
        String clusterId,
        int controllerId,
        SortedMap<Integer, Node> brokers,
        SortedMap<String, List<Partition>> topics) {
    public static Layout read(Wire wire) {
        return of(ask(wire, null));
    }

    /** With these topics only, as far as they exist and may be described. */
    public static Layout read(Wire wire, Collection<String> topics) {
        return of(ask(wire, topics));
    }

    /**
     * With this topic alone.
     *
     * @throws Unanswered if the topic does not exist or may not be described
     */
    public static Layout readTopic(Wire wire, String topic) {
        MetadataResponseData reply = ask(wire, List.of(topic));
        reply.topics().forEach(each -> Unanswered.check(each.errorCode(), "the topic " + UserText.quote(topic)));
        return of(reply);
    }

    private static MetadataResponseData ask(Wire wire, @Nullable Collection<String> topics) {
        List<MetadataRequestTopic> named = topics == null
                ? null
                : topics.stream()
                        .map(name -> new MetadataRequestTopic().setName(name))
                        .toList();
        return wire.askAny(
                new MetadataRequestData().setTopics(named).setAllowAutoTopicCreation(false),
                MetadataResponseData.class);
    }

    private static Layout of(MetadataResponseData reply) {
        SortedMap<Integer, Node> brokers = new TreeMap<>();
        reply.brokers()
                .forEach(broker -> brokers.put(
                        broker.nodeId(), new Node(broker.nodeId(), broker.host(), broker.port(), broker.rack())));
        SortedMap<String, List<Partition>> topics = new TreeMap<>();
        for (MetadataResponseTopic topic : reply.topics()) {
            if (topic.errorCode() == Errors.NONE.code()) {
                topics.put(
                        topic.name(),
                        topic.partitions().stream()
                                .sorted(comparingInt(MetadataResponsePartition::partitionIndex))
                                .map(each -> new Partition(
                                        new TopicPartition(topic.name(), each.partitionIndex()),
                                        each.leaderId(),
                                        each.replicaNodes(),
                                        each.isrNodes(),
                                        each.offlineReplicas()))
                                .toList());
            }
        }
        return new Layout(String.valueOf(reply.clusterId()), reply.controllerId(), brokers, topics);
    }

    public Stream<Partition> partitions() {
        return topics.values().stream().flatMap(List::stream);
    }

    /** Those that hold replicas and are not up. */
    public Set<Integer> brokersDown() {
        return partitions()
                .flatMap(partition -> partition.replicas().stream())
                .filter(id -> !brokers.containsKey(id))
                .collect(toSet());
    }

    public Optional<Partition> partition(TopicPartition id) {
        List<Partition> all = topics.getOrDefault(id.topic(), List.of());
        return id.partition() >= 0 && id.partition() < all.size()
                ? Optional.of(all.get(id.partition()))
                : Optional.empty();
    }

    /** One question for each broker. */
    <Q extends ApiMessage> Map<Node, Q> toAll(Function<Node, Q> question) {
        return brokers.values().stream().collect(toMap(broker -> broker, question));
    }

    /** One question for each leader of some of {@code partitions}, made from its share of them by topic. */
    <Q extends ApiMessage> Map<Node, Q> toLeaders(
            Collection<TopicPartition> partitions,
            Function<Map<String, List<Integer>>, Q> question,
            Consumer<Unanswered> missed) {
        Map<Node, Map<String, List<Integer>>> shares = new HashMap<>();
        for (TopicPartition id : partitions) {
            partition(id)
                    .map(known -> brokers.get(known.leader()))
                    .ifPresentOrElse(
                            leader -> shares.computeIfAbsent(leader, first -> new HashMap<>())
                                    .computeIfAbsent(id.topic(), first -> new ArrayList<>())
                                    .add(id.partition()),
                            () -> missed.accept(
                                    new Unanswered(Unanswered.Kind.FAILED, "some partitions have no leader")));
        }
        return ImmutableMap.copyOf(Maps.transformValues(shares, question::apply));
    }
}
