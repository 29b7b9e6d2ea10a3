package io.klamm.integration.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.RawClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.message.ConsumerGroupDescribeRequestData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopic;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.protocol.Errors;

/** One group as a tool sees it, over a connection of its own. It closes the members that it has made. */
final class RawGroup implements AutoCloseable {
    static final long NO_OFFSET = -1;

    private final List<RawClient> members = new ArrayList<>();
    private final int port;
    private final String id;
    private final RawClient client;

    /** Returns once the group's coordinator has loaded. */
    RawGroup(int port, String id) throws IOException {
        this.port = port;
        this.id = id;
        client = RawClient.connect(port);
        Await.until("the coordinator of " + id, () -> {
            client.exchange(new FindCoordinatorRequestData().setKey(id), 3, FindCoordinatorResponseData.class);
            return describe().errorCode() == 0;
        });
    }

    String id() {
        return id;
    }

    RawClient client() {
        return client;
    }

    /** One that has not joined yet. */
    RawMember member(String... topics) throws IOException {
        RawMember member = new RawMember(RawClient.connect(port), id, topics);
        members.add(member.client());
        return member;
    }

    /** One of the consumer protocol that has not joined yet. */
    RawConsumer consumer(String... topics) throws IOException {
        RawClient connection = RawClient.connect(port);
        members.add(connection);
        return new RawConsumer(connection, id, topics);
    }

    ConsumerGroupDescribeResponseData.DescribedGroup describeConsumers(int version) throws IOException {
        return client.exchange(
                        new ConsumerGroupDescribeRequestData().setGroupIds(List.of(id)),
                        version,
                        ConsumerGroupDescribeResponseData.class)
                .groups()
                .get(0);
    }

    /** The only member of a stable group. */
    RawMember soleMember(String... topics) throws IOException {
        RawMember member = member(topics);
        member.joinAlone();
        return member;
    }

    DescribedGroup describe() throws IOException {
        return client.exchange(
                        new DescribeGroupsRequestData().setGroups(List.of(id)), 5, DescribeGroupsResponseData.class)
                .groups()
                .get(0);
    }

    String state() throws IOException {
        return describe().groupState();
    }

    void awaitRebalance() {
        Await.until("a rebalance of " + id, () -> state().equals("PreparingRebalance"));
    }

    /** For partition 0, and from no member. */
    OffsetCommitRequestData commitRequest(String topic, long offset) {
        return commitRequest(id, topic, offset);
    }

    static OffsetCommitRequestData commitRequest(String groupId, String topic, long offset) {
        return new OffsetCommitRequestData()
                .setGroupId(groupId)
                .setTopics(List.of(new OffsetCommitRequestTopic()
                        .setName(topic)
                        .setPartitions(List.of(new OffsetCommitRequestPartition().setCommittedOffset(offset)))));
    }

    Errors commit(String topic, long offset) throws IOException {
        return commit(commitRequest(topic, offset), 8);
    }

    Errors commit(OffsetCommitRequestData request, int version) throws IOException {
        return firstError(client.exchange(request, version, OffsetCommitResponseData.class));
    }

    static Errors firstError(OffsetCommitResponseData response) {
        return Errors.forCode(response.topics().get(0).partitions().get(0).errorCode());
    }

    OffsetFetchRequestData fetchRequest(String topic) {
        return new OffsetFetchRequestData()
                .setGroupId(id)
                .setTopics(List.of(new OffsetFetchRequestTopic().setName(topic).setPartitionIndexes(List.of(0))));
    }

    long committed(String topic) throws IOException {
        OffsetFetchResponseData response = client.exchange(fetchRequest(topic), 7, OffsetFetchResponseData.class);
        assertThat(response.errorCode()).isZero();
        return response.topics().get(0).partitions().get(0).committedOffset();
    }

    @Override
    public void close() throws IOException {
        for (RawClient member : members) {
            member.close();
        }
        client.close();
    }
}
