package io.klamm.doctor.facts;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.klamm.core.tags.Rebalances;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.internals.ConsumerProtocol;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.jspecify.annotations.Nullable;

/**
 * A group of either protocol.
 *
 * @param protocol {@code classic} or {@code consumer}
 * @param rebalances nothing from a broker that is not Klamm
 * @param committed on the topics that this user may describe
 */
public record Group(
        String id,
        String protocol,
        String state,
        String assignor,
        int coordinatorId,
        List<Member> members,
        Optional<Rebalances> rebalances,
        Map<TopicPartition, Long> committed) {
    /** One of its consumers or workers. */
    public record Member(
            String id, @Nullable String instanceId, String clientId, String host, List<TopicPartition> assigned) {}

    /** By partition, for those with both a commit and a known end. */
    public Map<TopicPartition, Long> lags(Map<TopicPartition, Long> ends) {
        Map<TopicPartition, Long> lags = new HashMap<>();
        committed.forEach((partition, offset) -> {
            Long end = ends.get(partition);
            if (end != null) {
                lags.put(partition, Math.max(0, end - offset));
            }
        });
        return lags;
    }

    /** The committed partitions that a member holds; all of them while nobody holds any, as in a rebalance. */
    public Set<TopicPartition> beingRead() {
        Set<TopicPartition> held =
                members.stream().flatMap(member -> member.assigned().stream()).collect(toSet());
        return held.isEmpty() && !members.isEmpty() ? committed.keySet() : Sets.intersection(committed.keySet(), held);
    }

    static Group of(
            DescribeGroupsResponseData.DescribedGroup group, int coordinatorId, Map<TopicPartition, Long> committed) {
        boolean consumers = group.protocolType().equals(ConsumerProtocol.PROTOCOL_TYPE);
        List<Member> members = group.members().stream()
                .map(member -> new Member(
                        member.memberId(),
                        member.groupInstanceId(),
                        member.clientId(),
                        member.clientHost(),
                        consumers ? assignedBy(member.memberAssignment()) : List.of()))
                .toList();
        return new Group(
                group.groupId(),
                "classic",
                group.groupState(),
                group.protocolData(),
                coordinatorId,
                members,
                Rebalances.in(group),
                committed);
    }

    static Group of(
            ConsumerGroupDescribeResponseData.DescribedGroup group,
            int coordinatorId,
            Map<TopicPartition, Long> committed) {
        List<Member> members = group.members().stream()
                .map(member -> new Member(
                        member.memberId(),
                        member.instanceId(),
                        member.clientId(),
                        member.clientHost(),
                        member.assignment().topicPartitions().stream()
                                .flatMap(topic -> topic.partitions().stream()
                                        .map(index -> new TopicPartition(topic.topicName(), index)))
                                .toList()))
                .toList();
        return new Group(
                group.groupId(),
                "consumer",
                group.groupState(),
                group.assignorName(),
                coordinatorId,
                members,
                Rebalances.in(group),
                committed);
    }

    /** The bytes are a client's, and may be anything. */
    private static List<TopicPartition> assignedBy(byte[] assignment) {
        try {
            return ConsumerProtocol.deserializeAssignment(ByteBuffer.wrap(assignment))
                    .partitions();
        } catch (RuntimeException unreadable) {
            return List.of();
        }
    }
}
