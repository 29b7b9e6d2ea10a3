package io.klamm.group.consumer;

import io.klamm.group.records.ByTopic;
import io.klamm.group.records.Holding;
import io.klamm.group.records.Subscriber;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.TopicImage;
import java.util.Set;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData.Assignment;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData.DescribedGroup;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData.TopicPartitions;

/** A consumer group as ConsumerGroupDescribe shows it. */
final class Description {
    private static final byte CLASSIC_MEMBER = 0;
    private static final byte CONSUMER_MEMBER = 1;

    private Description() {}

    static DescribedGroup of(ConsumerGroup consumer) {
        ConsumerState group = consumer.group();
        ClusterImage catalog = group.rules.catalog();
        return new DescribedGroup()
                .setGroupId(group.id)
                .setGroupState(consumer.state().toString())
                .setGroupEpoch(group.epoch())
                .setAssignmentEpoch(group.targetEpoch())
                .setAssignorName(group.targets.assignorName())
                .setMembers(group.roster.members().stream()
                        .map(member -> describe(member, catalog))
                        .toList());
    }

    private static ConsumerGroupDescribeResponseData.Member describe(Member member, ClusterImage catalog) {
        Subscriber subscriber = member.subscriber();
        Holding holding = member.holding();
        return new ConsumerGroupDescribeResponseData.Member()
                .setMemberId(member.id)
                .setInstanceId(subscriber.instanceId())
                .setRackId(subscriber.rackId())
                .setMemberEpoch(holding.epoch())
                .setClientId(subscriber.clientId())
                .setClientHost(subscriber.clientHost())
                .setSubscribedTopicNames(subscriber.topics().asList())
                .setSubscribedTopicRegex(subscriber.regex())
                .setAssignment(assignment(holding.assigned().keySet(), catalog))
                .setTargetAssignment(assignment(member.target(), catalog))
                .setMemberType(member.isClassic() ? CLASSIC_MEMBER : CONSUMER_MEMBER);
    }

    /** Topics that are gone are left out, since they have no name to show. */
    private static Assignment assignment(Set<PartitionId> partitions, ClusterImage catalog) {
        Assignment assignment = new Assignment();
        ByTopic.of(partitions).forEach((id, indexes) -> {
            TopicImage topic = catalog.topic(id);
            if (topic != null) {
                assignment
                        .topicPartitions()
                        .add(new TopicPartitions()
                                .setTopicId(id)
                                .setTopicName(topic.name())
                                .setPartitions(indexes));
            }
        });
        return assignment;
    }
}
