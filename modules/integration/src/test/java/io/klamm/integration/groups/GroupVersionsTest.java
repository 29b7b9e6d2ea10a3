package io.klamm.integration.groups;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.DeleteGroupsRequestData;
import org.apache.kafka.common.message.DeleteGroupsResponseData;
import org.apache.kafka.common.message.DeleteGroupsResponseData.DeletableGroupResult;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.message.JoinGroupResponseData.JoinGroupResponseMember;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListGroupsResponseData;
import org.apache.kafka.common.message.ListGroupsResponseData.ListedGroup;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.message.OffsetDeleteRequestData.OffsetDeleteRequestPartition;
import org.apache.kafka.common.message.OffsetDeleteRequestData.OffsetDeleteRequestTopic;
import org.apache.kafka.common.message.OffsetDeleteResponseData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopics;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponsePartition;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponsePartitions;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each version that the broker advertises does its job. */
class GroupVersionsTest {
    private static final String TOPIC = "t";

    private static TestBroker broker;
    private static ApiVersionsResponseData advertised;
    private static Uuid topicId;

    @BeforeAll
    static void start() throws Exception {
        broker = TestBroker.start();
        try (Admin admin = new Clients(broker.bootstrapServers()).admin();
                RawClient client = RawClient.connect(broker.port())) {
            topicId = admin.createTopics(List.of(new NewTopic(TOPIC, 1, (short) 1)))
                    .topicId(TOPIC)
                    .get();
            advertised = client.exchange(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class);
        }
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    private interface Check {
        void run(RawGroup group, int version) throws Exception;
    }

    private static void forEachVersion(ApiKeys api, Check check) throws Exception {
        assertThat(advertised.apiKeys().find(api.id).minVersion()).isZero();
        assertThat(advertised.apiKeys().find(api.id).maxVersion()).isEqualTo(api.latestVersion(false));
        for (int version = 0; version <= api.latestVersion(false); version++) {
            try (RawGroup group = new RawGroup(broker.port(), api.name + version)) {
                check.run(group, version);
            } catch (IOException | AssertionError failure) {
                throw new AssertionError(api.name + " v" + version + ": " + failure, failure);
            }
        }
    }

    @Test
    void findCoordinator() throws Exception {
        forEachVersion(ApiKeys.FIND_COORDINATOR, (group, version) -> {
            FindCoordinatorRequestData request = version < 4
                    ? new FindCoordinatorRequestData().setKey("g")
                    : new FindCoordinatorRequestData().setCoordinatorKeys(List.of("g"));
            FindCoordinatorResponseData found =
                    group.client().exchange(request, version, FindCoordinatorResponseData.class);

            assertThat(version < 4 ? found.port() : found.coordinators().get(0).port())
                    .isEqualTo(broker.port());
        });
    }

    @Test
    void joinGroupWithAStaticSecondMember() throws Exception {
        forEachVersion(ApiKeys.JOIN_GROUP, (group, version) -> {
            RawMember leader = group.member(TOPIC);
            assertThat(leader.join(version)).isEqualTo(Errors.NONE);
            RawMember second = group.member(TOPIC);
            second.request().setGroupInstanceId("static");
            second.sendJoin(9);
            group.awaitRebalance();

            leader.sendJoin(version);

            JoinGroupResponseData led = leader.receiveJoin();
            assertThat(second.receiveJoin().leader()).isEqualTo(leader.id());
            assertThat(led.protocolName()).isEqualTo("range");
            assertThat(led.members())
                    .extracting(JoinGroupResponseMember::memberId)
                    .containsExactly(leader.id(), second.id());
            leader.request().setMemberId("stranger");
            assertThat(leader.join(version)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        });
    }

    @Test
    void syncGroup() throws Exception {
        forEachVersion(ApiKeys.SYNC_GROUP, (group, version) -> {
            RawMember member = group.member(TOPIC);
            assertThat(member.sync(version).errorCode()).isEqualTo(Errors.UNKNOWN_MEMBER_ID.code());
            member.join(9);

            assertThat(member.sync(version).assignment()).asString(UTF_8).isEqualTo(member.id());
        });
    }

    @Test
    void heartbeat() throws Exception {
        forEachVersion(ApiKeys.HEARTBEAT, (group, version) -> {
            assertThat(group.soleMember().heartbeat(version)).isEqualTo(Errors.NONE);
            assertThat(group.member().heartbeat(version)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        });
    }

    @Test
    void leaveGroup() throws Exception {
        forEachVersion(ApiKeys.LEAVE_GROUP, (group, version) -> {
            RawMember member = group.soleMember();

            assertThat(member.leave(version)).isEqualTo(Errors.NONE);
            assertThat(group.state()).isEqualTo("Empty");
            assertThat(member.leave(version)).isEqualTo(Errors.UNKNOWN_MEMBER_ID);
        });
    }

    @Test
    void offsetCommit() throws Exception {
        forEachVersion(ApiKeys.OFFSET_COMMIT, (group, version) -> {
            OffsetCommitRequestData request = group.commitRequest(TOPIC, 42);
            request.topics().get(0).setTopicId(topicId);

            assertThat(version < 2 ? commitOld(group, version, 42) : group.commit(request, version))
                    .isEqualTo(Errors.NONE);
            assertThat(group.committed(TOPIC)).isEqualTo(42);
        });
    }

    /** kafka-clients no longer writes these two versions. */
    private static Errors commitOld(RawGroup group, int version, long offset) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(body);
        out.writeUTF(group.id());
        if (version == 1) {
            out.writeInt(-1);
            out.writeUTF("");
        }
        out.writeInt(1);
        out.writeUTF(TOPIC);
        out.writeInt(1);
        out.writeInt(0);
        out.writeLong(offset);
        if (version == 1) {
            out.writeLong(-1);
        }
        out.writeUTF("");
        group.client().send(ApiKeys.OFFSET_COMMIT, version, body.toByteArray());
        return RawGroup.firstError(new OffsetCommitResponseData(
                new ByteBufferAccessor(group.client().receiveBody()), (short) 2));
    }

    @Test
    void offsetFetch() throws Exception {
        forEachVersion(ApiKeys.OFFSET_FETCH, (group, version) -> {
            OffsetCommitRequestData commit = group.commitRequest(TOPIC, 42);
            commit.topics()
                    .get(0)
                    .partitions()
                    .get(0)
                    .setCommittedLeaderEpoch(3)
                    .setCommittedMetadata("note");
            group.commit(commit, 8);

            if (version < 8) {
                short layout = (short) Math.max(1, version);
                group.client()
                        .send(ApiKeys.OFFSET_FETCH, version, RawClient.serialize(group.fetchRequest(TOPIC), layout));
                OffsetFetchResponseData fetched = new OffsetFetchResponseData(
                        new ByteBufferAccessor(group.client().receiveBody()), layout);
                assertThat(fetched.topics().get(0).partitions())
                        .containsExactly(new OffsetFetchResponsePartition()
                                .setCommittedOffset(42)
                                .setCommittedLeaderEpoch(version < 5 ? -1 : 3)
                                .setMetadata("note"));
                return;
            }
            List<OffsetFetchRequestTopics> named = List.of(new OffsetFetchRequestTopics()
                    .setName(TOPIC)
                    .setTopicId(topicId)
                    .setPartitionIndexes(List.of(0)));
            for (List<OffsetFetchRequestTopics> topics : Arrays.asList(named, null)) {
                OffsetFetchRequestData request = new OffsetFetchRequestData()
                        .setGroups(List.of(new OffsetFetchRequestGroup()
                                .setGroupId(group.id())
                                .setTopics(topics)));
                OffsetFetchResponseData fetched =
                        group.client().exchange(request, version, OffsetFetchResponseData.class);
                assertThat(fetched.groups().get(0).topics().get(0).partitions())
                        .containsExactly(new OffsetFetchResponsePartitions()
                                .setCommittedOffset(42)
                                .setCommittedLeaderEpoch(3)
                                .setMetadata("note"));
            }
        });
    }

    @Test
    void offsetDelete() throws Exception {
        forEachVersion(ApiKeys.OFFSET_DELETE, (group, version) -> {
            group.commit(TOPIC, 42);
            OffsetDeleteRequestData request = new OffsetDeleteRequestData().setGroupId(group.id());
            request.topics()
                    .add(new OffsetDeleteRequestTopic()
                            .setName(TOPIC)
                            .setPartitions(List.of(new OffsetDeleteRequestPartition())));

            assertThat(group.client()
                            .exchange(request, version, OffsetDeleteResponseData.class)
                            .errorCode())
                    .isZero();
            assertThat(group.committed(TOPIC)).isEqualTo(RawGroup.NO_OFFSET);
        });
    }

    @Test
    void describeGroups() throws Exception {
        forEachVersion(ApiKeys.DESCRIBE_GROUPS, (group, version) -> {
            RawMember member = group.member(TOPIC);
            member.request().setGroupInstanceId("static");
            member.joinAlone();
            DescribeGroupsRequestData request = new DescribeGroupsRequestData()
                    .setGroups(List.of(group.id(), "unknown"))
                    .setIncludeAuthorizedOperations(version >= 3);

            List<DescribedGroup> groups = group.client()
                    .exchange(request, version, DescribeGroupsResponseData.class)
                    .groups();

            assertThat(groups).extracting(DescribedGroup::groupState).containsExactly("Stable", "Dead");
            assertThat(groups.get(0).members().get(0).memberAssignment())
                    .asString(UTF_8)
                    .isEqualTo(member.id());
            assertThat(Errors.forCode(groups.get(1).errorCode()))
                    .isEqualTo(version < 6 ? Errors.NONE : Errors.GROUP_ID_NOT_FOUND);
        });
    }

    @Test
    void listGroups() throws Exception {
        forEachVersion(ApiKeys.LIST_GROUPS, (group, version) -> {
            group.soleMember();

            // Another partition may still be loading.
            Await.untilAsserted(() -> assertThat(group.client()
                            .exchange(new ListGroupsRequestData(), version, ListGroupsResponseData.class)
                            .groups())
                    .contains(new ListedGroup()
                            .setGroupId(group.id())
                            .setProtocolType("consumer")
                            .setGroupState(version < 4 ? "" : "Stable")
                            .setGroupType(version < 5 ? "" : "classic")));
        });
    }

    @Test
    void deleteGroups() throws Exception {
        forEachVersion(ApiKeys.DELETE_GROUPS, (group, version) -> {
            group.commit(TOPIC, 42);
            DeleteGroupsRequestData request = new DeleteGroupsRequestData().setGroupsNames(List.of(group.id()));

            for (Errors expected : List.of(Errors.NONE, Errors.GROUP_ID_NOT_FOUND)) {
                assertThat(group.client()
                                .exchange(request, version, DeleteGroupsResponseData.class)
                                .results())
                        .extracting(DeletableGroupResult::errorCode)
                        .containsExactly(expected.code());
            }
        });
    }

    @Test
    void initProducerId() throws Exception {
        Set<Long> ids = new HashSet<>();
        forEachVersion(ApiKeys.INIT_PRODUCER_ID, (group, version) -> {
            InitProducerIdRequestData request = new InitProducerIdRequestData().setTransactionalId(null);
            InitProducerIdResponseData given =
                    group.client().exchange(request, version, InitProducerIdResponseData.class);

            assertThat(given.errorCode()).isZero();
            assertThat(ids.add(given.producerId())).isTrue();
            assertThat(group.client()
                            .exchange(request.setTransactionalId("tx"), version, InitProducerIdResponseData.class)
                            .errorCode())
                    .isEqualTo(Errors.INVALID_TRANSACTION_TIMEOUT.code());
        });
    }
}
