package io.klamm.integration.groups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.RawClient;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.message.HeartbeatRequestData;
import org.apache.kafka.common.message.HeartbeatResponseData;
import org.apache.kafka.common.message.JoinGroupRequestData;
import org.apache.kafka.common.message.JoinGroupRequestData.JoinGroupRequestProtocol;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.message.LeaveGroupRequestData;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.message.LeaveGroupResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.message.SyncGroupRequestData.SyncGroupRequestAssignment;
import org.apache.kafka.common.message.SyncGroupResponseData;
import org.apache.kafka.common.protocol.Errors;

/** A member of a classic group that takes each step only when told to. */
final class RawMember {
    static final Duration SESSION = Duration.ofSeconds(100);
    static final Duration REBALANCE = Duration.ofMinutes(5);

    private final RawClient client;
    private final JoinGroupRequestData join;
    private JoinGroupResponseData joined = new JoinGroupResponseData();

    RawMember(RawClient client, String groupId, String... topics) {
        this.client = client;
        join = new JoinGroupRequestData()
                .setGroupId(groupId)
                .setProtocolType("consumer")
                .setSessionTimeoutMs((int) SESSION.toMillis())
                .setRebalanceTimeoutMs((int) REBALANCE.toMillis());
        join.protocols()
                .add(new JoinGroupRequestProtocol().setName("range").setMetadata(subscription(List.of(topics))));
    }

    /** Version 0 of a consumer's metadata, for ASCII names. */
    static byte[] subscription(List<String> topics) {
        ByteBuffer out = ByteBuffer.allocate(
                10 + topics.stream().mapToInt(topic -> 2 + topic.length()).sum());
        out.putShort((short) 0).putInt(topics.size());
        topics.forEach(topic -> out.putShort((short) topic.length()).put(topic.getBytes(UTF_8)));
        return out.putInt(-1).array();
    }

    RawClient client() {
        return client;
    }

    /** What it joins with, for the test to change. */
    JoinGroupRequestData request() {
        return join;
    }

    String id() {
        return join.memberId();
    }

    int generation() {
        return joined.generationId();
    }

    /** Fetches a member id first, where the version wants that. */
    void sendJoin(int version) throws IOException {
        if (version >= 4 && id().isEmpty() && join.groupInstanceId() == null) {
            client.send(join, version);
            assertThat(receiveJoin().errorCode()).isEqualTo(Errors.MEMBER_ID_REQUIRED.code());
        }
        client.send(join, version);
    }

    JoinGroupResponseData receiveJoin() throws IOException {
        joined = client.receive(JoinGroupResponseData.class);
        join.setMemberId(joined.memberId());
        return joined;
    }

    Errors join(int version) throws IOException {
        sendJoin(version);
        return Errors.forCode(receiveJoin().errorCode());
    }

    void joinAlone() throws IOException {
        assertThat(join(9)).isEqualTo(Errors.NONE);
        assertThat(sync(5).errorCode()).isZero();
    }

    /** As the leader, it assigns each member its own id. */
    void sendSync(int version) throws IOException {
        SyncGroupRequestData sync = new SyncGroupRequestData()
                .setGroupId(join.groupId())
                .setMemberId(id())
                .setProtocolType(join.protocolType())
                .setProtocolName(join.protocols().iterator().next().name())
                .setGenerationId(generation());
        joined.members()
                .forEach(member -> sync.assignments()
                        .add(new SyncGroupRequestAssignment()
                                .setMemberId(member.memberId())
                                .setAssignment(member.memberId().getBytes(UTF_8))));
        client.send(sync, version);
    }

    SyncGroupResponseData sync(int version) throws IOException {
        sendSync(version);
        return client.receive(SyncGroupResponseData.class);
    }

    Errors heartbeat() throws IOException {
        return heartbeat(4);
    }

    Errors heartbeat(int version) throws IOException {
        HeartbeatRequestData request = new HeartbeatRequestData()
                .setGroupId(join.groupId())
                .setMemberId(id())
                .setGroupInstanceId(join.groupInstanceId())
                .setGenerationId(generation());
        return Errors.forCode(
                client.exchange(request, version, HeartbeatResponseData.class).errorCode());
    }

    OffsetCommitRequestData commitRequest(String topic, long offset) {
        return RawGroup.commitRequest(join.groupId(), topic, offset)
                .setMemberId(id())
                .setGroupInstanceId(join.groupInstanceId())
                .setGenerationIdOrMemberEpoch(generation());
    }

    Errors commit(String topic, long offset) throws IOException {
        return RawGroup.firstError(client.exchange(commitRequest(topic, offset), 8, OffsetCommitResponseData.class));
    }

    Errors leave(int version) throws IOException {
        LeaveGroupRequestData request = new LeaveGroupRequestData().setGroupId(join.groupId());
        if (version < 3) {
            request.setMemberId(id());
        } else {
            request.setMembers(List.of(new MemberIdentity().setMemberId(id())));
        }
        LeaveGroupResponseData response = client.exchange(request, version, LeaveGroupResponseData.class);
        return Errors.forCode(
                response.members().isEmpty()
                        ? response.errorCode()
                        : response.members().get(0).errorCode());
    }
}
