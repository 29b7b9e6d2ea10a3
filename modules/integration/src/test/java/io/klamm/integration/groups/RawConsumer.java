package io.klamm.integration.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.RawClient;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData.TopicPartitions;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.protocol.Errors;

/** A member of a consumer group that sends each heartbeat only when told to. */
final class RawConsumer {
    static final Duration REBALANCE = Duration.ofSeconds(30);

    private final RawClient client;
    private final ConsumerGroupHeartbeatRequestData request;
    private List<TopicPartitions> told = List.of();

    RawConsumer(RawClient client, String groupId, String... topics) {
        this.client = client;
        request = new ConsumerGroupHeartbeatRequestData()
                .setGroupId(groupId)
                .setMemberId(Uuid.randomUuid().toString())
                .setRebalanceTimeoutMs((int) REBALANCE.toMillis())
                .setSubscribedTopicNames(List.of(topics))
                .setTopicPartitions(List.of());
    }

    /** What it sends next, for the test to change. */
    ConsumerGroupHeartbeatRequestData request() {
        return request;
    }

    /** The indexes of the partitions that it was last told to own. */
    List<Integer> told() {
        return told.stream().flatMap(topic -> topic.partitions().stream()).toList();
    }

    /** From now on it says that it owns what it was last told to. */
    RawConsumer obey() {
        request.setTopicPartitions(told);
        return this;
    }

    Errors heartbeat() throws IOException {
        return heartbeat(1);
    }

    Errors heartbeat(int version) throws IOException {
        client.send(request, version);
        return receive();
    }

    void send() throws IOException {
        client.send(request, 1);
    }

    Errors receive() throws IOException {
        ConsumerGroupHeartbeatResponseData response = client.receive(ConsumerGroupHeartbeatResponseData.class);
        if (response.errorCode() == 0) {
            request.setMemberId(response.memberId()).setMemberEpoch(response.memberEpoch());
        }
        if (response.assignment() != null) {
            told = response.assignment().topicPartitions().stream()
                    .map(topic ->
                            new TopicPartitions().setTopicId(topic.topicId()).setPartitions(topic.partitions()))
                    .toList();
        }
        return Errors.forCode(response.errorCode());
    }

    /** Joins, and takes what it is given. */
    RawConsumer join() throws IOException {
        assertThat(heartbeat()).isEqualTo(Errors.NONE);
        return obey();
    }

    Errors commit(String topic, int partition, int epoch, int version) throws IOException {
        OffsetCommitRequestData commit = RawGroup.commitRequest(request.groupId(), topic, 5)
                .setMemberId(request.memberId())
                .setGenerationIdOrMemberEpoch(epoch);
        commit.topics().get(0).partitions().get(0).setPartitionIndex(partition);
        return RawGroup.firstError(client.exchange(commit, version, OffsetCommitResponseData.class));
    }

    Errors fetch(int epoch) throws IOException {
        OffsetFetchRequestData fetch = new OffsetFetchRequestData()
                .setGroups(List.of(new OffsetFetchRequestData.OffsetFetchRequestGroup()
                        .setGroupId(request.groupId())
                        .setMemberId(request.memberId())
                        .setMemberEpoch(epoch)));
        return Errors.forCode(client.exchange(fetch, 9, OffsetFetchResponseData.class)
                .groups()
                .get(0)
                .errorCode());
    }

    int epoch() {
        return request.memberEpoch();
    }
}
