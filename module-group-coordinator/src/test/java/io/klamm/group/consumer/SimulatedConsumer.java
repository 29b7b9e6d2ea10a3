package io.klamm.group.consumer;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.klamm.group.records.ByTopic;
import io.klamm.metadata.PartitionId;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData.TopicPartitions;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.protocol.Errors;

/** A client of the consumer protocol. Like Kafka's, it sends what has changed, and everything after a failure. */
final class SimulatedConsumer extends SimulatedClient {
    private final boolean byRegex;
    private final String assignor;
    private Set<PartitionId> told = Set.of();
    private boolean saysAll = true;
    private boolean confirms;

    SimulatedConsumer(
            SimulatedCoordinator coordinator,
            String memberId,
            String instanceId,
            List<String> topics,
            boolean byRegex,
            String assignor) {
        super(coordinator, instanceId, topics);
        this.memberId = memberId;
        this.byRegex = byRegex;
        this.assignor = assignor;
    }

    @Override
    void act(boolean losesReply) {
        if (owned.retainAll(told)) {
            confirms = true;
            return;
        }
        heartbeat(losesReply);
    }

    /** Unlike {@link #act}, it does not first let go of what it should. */
    void heartbeat(boolean losesReply) {
        ConsumerGroupHeartbeatResponseData response = send(request());
        Errors error = Errors.forCode(response.errorCode());
        saysAll = losesReply || error != Errors.NONE;
        confirms = false;
        // A member that is fenced has to hear of it in the end, or it is no member to begin with.
        if (error == Errors.UNKNOWN_MEMBER_ID
                || error == Errors.FENCED_MEMBER_EPOCH
                || error == Errors.FENCED_INSTANCE_ID) {
            owned.clear();
            told = Set.of();
            epoch = 0;
        } else if (error == Errors.NONE && !losesReply) {
            epoch = response.memberEpoch();
            assertTrue(epoch > 0);
            if (response.assignment() != null) {
                told = response.assignment().topicPartitions().stream()
                        .flatMap(topic ->
                                topic.partitions().stream().map(index -> new PartitionId(topic.topicId(), index)))
                        .collect(toSet());
                confirms = owned.addAll(told);
            }
        }
    }

    private ConsumerGroupHeartbeatRequestData request() {
        ConsumerGroupHeartbeatRequestData request = new ConsumerGroupHeartbeatRequestData().setMemberEpoch(epoch);
        if (saysAll) {
            request.setRebalanceTimeoutMs(REBALANCE_MS)
                    .setServerAssignor(assignor)
                    .setSubscribedTopicNames(byRegex ? List.of() : topics)
                    .setSubscribedTopicRegex(byRegex ? String.join("|", topics) : "");
        }
        if (saysAll || confirms) {
            request.setTopicPartitions(ByTopic.of(owned).entrySet().stream()
                    .map(topic ->
                            new TopicPartitions().setTopicId(topic.getKey()).setPartitions(topic.getValue()))
                    .toList());
        }
        return request;
    }

    private ConsumerGroupHeartbeatResponseData send(ConsumerGroupHeartbeatRequestData request) {
        return coordinator.group.heartbeat(
                new Beat(request.setInstanceId(instanceId), memberId, "c", "/h", 0), coordinator);
    }

    @Override
    void subscribe(List<String> topics) {
        this.topics = topics;
        saysAll = true;
    }

    @Override
    void close() {
        send(new ConsumerGroupHeartbeatRequestData().setMemberEpoch(instanceId == null ? Beat.LEAVE : Beat.PAUSE));
    }

    @Override
    void coordinatorMoved() {
        saysAll = true;
    }
}
