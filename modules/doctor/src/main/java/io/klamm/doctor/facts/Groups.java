package io.klamm.doctor.facts;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.klamm.core.tags.KlammTag;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.ConsumerGroupDescribeRequestData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListGroupsResponseData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponseGroup;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;

/** Asks coordinators for their groups. It sends no FindCoordinator, which would create the offsets topic. */
public record Groups(Wire wire, Layout layout, Consumer<Unanswered> missed) {
    private static final int MAX_GROUPS = 5_000;
    private static final int GROUPS_IN_A_QUESTION = 200;

    private record Listed(String id, Node coordinator, boolean classic) {}

    /** Those that this user may describe, in the order of their ids. */
    public List<Group> all() {
        List<Listed> listed = list();
        if (listed.size() > MAX_GROUPS) {
            missed.accept(new Unanswered(
                    Unanswered.Kind.FAILED,
                    "only the first " + MAX_GROUPS + " of " + listed.size() + " groups were read"));
        }
        return describe(listed.stream().limit(MAX_GROUPS).toList());
    }

    /** Nothing if it does not exist, or may not be described. */
    public Optional<Group> one(String id) {
        return describe(list().stream().filter(group -> group.id().equals(id)).toList()).stream()
                .findFirst();
    }

    private List<Listed> list() {
        if (!layout.topics().getOrDefault(Topic.GROUP_METADATA_TOPIC_NAME, List.of()).stream()
                .allMatch(Partition::isLed)) {
            missed.accept(new Unanswered(Unanswered.Kind.FAILED, "some groups have no coordinator"));
        }
        Map<String, Listed> listed = new TreeMap<>();
        wire.askEach(layout.toAll(broker -> new ListGroupsRequestData()), ListGroupsResponseData.class, missed)
                .forEach((broker, reply) -> {
                    accepts(reply.errorCode());
                    reply.groups()
                            .forEach(group -> listed.put(
                                    group.groupId(),
                                    new Listed(
                                            group.groupId(),
                                            broker,
                                            !group.groupType().equalsIgnoreCase("consumer"))));
                });
        return List.copyOf(listed.values());
    }

    private List<Group> describe(List<Listed> listed) {
        List<Group> groups = new ArrayList<>();
        for (List<Listed> some : Lists.partition(listed, GROUPS_IN_A_QUESTION)) {
            Map<String, Map<TopicPartition, Long>> committed = committed(some);
            Map<Boolean, List<Listed>> byProtocol = some.stream().collect(Collectors.partitioningBy(Listed::classic));
            ask(
                            requireNonNull(byProtocol.get(true)),
                            ids -> tagged(new DescribeGroupsRequestData().setGroups(ids)),
                            DescribeGroupsResponseData.class)
                    .forEach((broker, reply) -> reply.groups().stream()
                            .filter(group -> accepts(group.errorCode()))
                            .forEach(group -> groups.add(
                                    Group.of(group, broker.id(), committed.getOrDefault(group.groupId(), Map.of())))));
            ask(
                            requireNonNull(byProtocol.get(false)),
                            ids -> tagged(new ConsumerGroupDescribeRequestData().setGroupIds(ids)),
                            ConsumerGroupDescribeResponseData.class)
                    .forEach((broker, reply) -> reply.groups().stream()
                            .filter(group -> accepts(group.errorCode()))
                            .forEach(group -> groups.add(
                                    Group.of(group, broker.id(), committed.getOrDefault(group.groupId(), Map.of())))));
        }
        groups.sort(comparing(Group::id));
        return groups;
    }

    private Map<String, Map<TopicPartition, Long>> committed(List<Listed> groups) {
        Map<Node, OffsetFetchResponseData> replies = ask(
                groups,
                ids -> new OffsetFetchRequestData()
                        .setGroups(ids.stream()
                                .map(id -> new OffsetFetchRequestGroup()
                                        .setGroupId(id)
                                        .setTopics(null))
                                .toList()),
                OffsetFetchResponseData.class);
        Map<String, Map<TopicPartition, Long>> committed = new HashMap<>();
        replies.values().stream()
                .flatMap(reply -> reply.groups().stream())
                .filter(group -> accepts(group.errorCode()))
                .forEach(group -> committed.put(group.groupId(), offsetsOf(group)));
        return committed;
    }

    private static Map<TopicPartition, Long> offsetsOf(OffsetFetchResponseGroup group) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        group.topics()
                .forEach(topic -> topic.partitions().stream()
                        .filter(partition -> partition.committedOffset() >= 0)
                        .forEach(partition -> offsets.put(
                                new TopicPartition(topic.name(), partition.partitionIndex()),
                                partition.committedOffset())));
        return offsets;
    }

    private <R> Map<Node, R> ask(List<Listed> groups, Function<List<String>, ApiMessage> question, Class<R> answer) {
        Map<Node, List<String>> ids = groups.stream()
                .collect(groupingBy(Listed::coordinator, Collectors.mapping(Listed::id, Collectors.toList())));
        return wire.askEach(Maps.transformValues(ids, question::apply), answer, missed);
    }

    private static ApiMessage tagged(ApiMessage question) {
        question.unknownTaggedFields().add(KlammTag.question());
        return question;
    }

    /** A group that went since it was listed is not missed. */
    private boolean accepts(short errorCode) {
        if (errorCode != Errors.NONE.code() && errorCode != Errors.GROUP_ID_NOT_FOUND.code()) {
            missed.accept(Unanswered.of(errorCode, "some groups"));
        }
        return errorCode == Errors.NONE.code();
    }
}
