package io.klamm.integration.security;

import io.klamm.integration.fixture.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.AddOffsetsToTxnRequestData;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData;
import org.apache.kafka.common.message.AlterClientQuotasRequestData;
import org.apache.kafka.common.message.AlterConfigsRequestData;
import org.apache.kafka.common.message.AlterPartitionReassignmentsRequestData;
import org.apache.kafka.common.message.AlterReplicaLogDirsRequestData;
import org.apache.kafka.common.message.AlterUserScramCredentialsRequestData;
import org.apache.kafka.common.message.ConsumerGroupDescribeRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.message.CreateAclsRequestData;
import org.apache.kafka.common.message.CreateDelegationTokenRequestData;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.DeleteAclsRequestData;
import org.apache.kafka.common.message.DeleteGroupsRequestData;
import org.apache.kafka.common.message.DeleteRecordsRequestData;
import org.apache.kafka.common.message.DeleteTopicsRequestData;
import org.apache.kafka.common.message.DescribeAclsRequestData;
import org.apache.kafka.common.message.DescribeClientQuotasRequestData;
import org.apache.kafka.common.message.DescribeClusterRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeDelegationTokenRequestData;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeLogDirsRequestData;
import org.apache.kafka.common.message.DescribeProducersRequestData;
import org.apache.kafka.common.message.DescribeTopicPartitionsRequestData;
import org.apache.kafka.common.message.DescribeTransactionsRequestData;
import org.apache.kafka.common.message.DescribeUserScramCredentialsRequestData;
import org.apache.kafka.common.message.ElectLeadersRequestData;
import org.apache.kafka.common.message.EndTxnRequestData;
import org.apache.kafka.common.message.ExpireDelegationTokenRequestData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.HeartbeatRequestData;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.JoinGroupRequestData;
import org.apache.kafka.common.message.LeaveGroupRequestData;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListPartitionReassignmentsRequestData;
import org.apache.kafka.common.message.ListTransactionsRequestData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.RenewDelegationTokenRequestData;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.message.WriteTxnMarkersRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.CreateAclsRequest;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.token.delegation.DelegationToken;

/** For each API, requests that would read or change these things if their sender were allowed to. */
record Attempts(
        String topic,
        Uuid topicId,
        String group,
        String team,
        String member,
        String txn,
        long producerId,
        short epoch,
        DelegationToken token,
        String logDir,
        int brokerId) {
    /** @param denial {@code NONE} where the reply leaves out what the sender may not see */
    record Attempt(ApiMessage request, Errors denial) {}

    private static final Errors ON_TOPIC = Errors.TOPIC_AUTHORIZATION_FAILED;
    private static final Errors ON_GROUP = Errors.GROUP_AUTHORIZATION_FAILED;
    private static final Errors ON_TXN = Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED;
    private static final Errors ON_CLUSTER = Errors.CLUSTER_AUTHORIZATION_FAILED;
    private static final List<Integer> FIRST = List.of(0);

    List<Attempt> at(ApiKeys api, short v) {
        return switch (api) {
            case PRODUCE ->
                List.of(
                        new Attempt(produce(Requests.batchOf("forged")), ON_TOPIC),
                        new Attempt(produce(transactional()), ON_TXN),
                        new Attempt(produce(transactional()).setTransactionalId(txn), ON_TXN));
            case FETCH ->
                List.of(
                        new Attempt(fetch(), v >= 13 ? Errors.UNKNOWN_TOPIC_ID : ON_TOPIC),
                        new Attempt(
                                v >= 15
                                        ? fetch().setReplicaState(new FetchRequestData.ReplicaState().setReplicaId(7))
                                        : fetch().setReplicaId(7),
                                ON_TOPIC));
            case LIST_OFFSETS ->
                one(
                        ON_TOPIC,
                        new ListOffsetsRequestData()
                                .setTopics(List.of(new ListOffsetsRequestData.ListOffsetsTopic()
                                        .setName(topic)
                                        .setPartitions(List.of(
                                                new ListOffsetsRequestData.ListOffsetsPartition().setTimestamp(-1))))));
            case OFFSET_FOR_LEADER_EPOCH ->
                one(
                        ON_TOPIC,
                        with(
                                new OffsetForLeaderEpochRequestData(),
                                r -> r.topics()
                                        .add(new OffsetForLeaderEpochRequestData.OffsetForLeaderTopic()
                                                .setTopic(topic)
                                                .setPartitions(List.of(
                                                        new OffsetForLeaderEpochRequestData
                                                                .OffsetForLeaderPartition())))));
            case DELETE_RECORDS ->
                one(
                        ON_TOPIC,
                        new DeleteRecordsRequestData()
                                .setTopics(List.of(new DeleteRecordsRequestData.DeleteRecordsTopic()
                                        .setName(topic)
                                        .setPartitions(List.of(
                                                new DeleteRecordsRequestData.DeleteRecordsPartition().setOffset(1))))));
            case DESCRIBE_PRODUCERS ->
                one(
                        ON_TOPIC,
                        with(
                                new DescribeProducersRequestData(),
                                r -> r.topics()
                                        .add(new DescribeProducersRequestData.TopicRequest()
                                                .setName(topic)
                                                .setPartitionIndexes(FIRST))));
            case METADATA -> metadata(v);
            case DESCRIBE_CLUSTER ->
                one(Errors.NONE, new DescribeClusterRequestData().setIncludeClusterAuthorizedOperations(true));
            case DESCRIBE_TOPIC_PARTITIONS ->
                List.of(
                        new Attempt(new DescribeTopicPartitionsRequestData(), Errors.NONE),
                        new Attempt(
                                with(
                                        new DescribeTopicPartitionsRequestData(),
                                        r -> r.topics()
                                                .add(new DescribeTopicPartitionsRequestData.TopicRequest()
                                                        .setName(topic))),
                                ON_TOPIC));
            case CREATE_TOPICS ->
                one(
                        ON_TOPIC,
                        with(
                                new CreateTopicsRequestData(),
                                r -> r.topics()
                                        .add(new CreateTopicsRequestData.CreatableTopic()
                                                .setName(topic)
                                                .setNumPartitions(1)
                                                .setReplicationFactor((short) 1))));
            case CREATE_PARTITIONS ->
                one(
                        ON_TOPIC,
                        with(
                                new CreatePartitionsRequestData(),
                                r -> r.topics()
                                        .add(new CreatePartitionsRequestData.CreatePartitionsTopic()
                                                .setName(topic)
                                                .setCount(2)
                                                .setAssignments(null))));
            case DELETE_TOPICS ->
                v < 6
                        ? one(ON_TOPIC, new DeleteTopicsRequestData().setTopicNames(List.of(topic)))
                        : List.of(
                                new Attempt(
                                        new DeleteTopicsRequestData()
                                                .setTopics(List.of(
                                                        new DeleteTopicsRequestData.DeleteTopicState().setName(topic))),
                                        ON_TOPIC),
                                new Attempt(
                                        new DeleteTopicsRequestData()
                                                .setTopics(List.of(new DeleteTopicsRequestData.DeleteTopicState()
                                                        .setTopicId(topicId))),
                                        Errors.UNKNOWN_TOPIC_ID));
            case DESCRIBE_CONFIGS ->
                configs((type, name) -> new DescribeConfigsRequestData()
                        .setResources(List.of(new DescribeConfigsRequestData.DescribeConfigsResource()
                                .setResourceType(type)
                                .setResourceName(name))));
            case ALTER_CONFIGS ->
                configs((type, name) -> with(
                        new AlterConfigsRequestData(),
                        r -> r.resources()
                                .add(new AlterConfigsRequestData.AlterConfigsResource()
                                        .setResourceType(type)
                                        .setResourceName(name))));
            case INCREMENTAL_ALTER_CONFIGS ->
                configs((type, name) -> with(
                        new IncrementalAlterConfigsRequestData(),
                        r -> r.resources()
                                .add(with(
                                        new IncrementalAlterConfigsRequestData.AlterConfigsResource()
                                                .setResourceType(type)
                                                .setResourceName(name),
                                        resource -> resource.configs()
                                                .add(new IncrementalAlterConfigsRequestData.AlterableConfig()
                                                        .setName("compression.type")
                                                        .setValue("gzip"))))));
            case ELECT_LEADERS ->
                one(
                        ON_CLUSTER,
                        with(
                                new ElectLeadersRequestData(),
                                r -> r.topicPartitions()
                                        .add(new ElectLeadersRequestData.TopicPartitions()
                                                .setTopic(topic)
                                                .setPartitions(FIRST))));
            case ALTER_PARTITION_REASSIGNMENTS ->
                one(
                        ON_CLUSTER,
                        new AlterPartitionReassignmentsRequestData()
                                .setTopics(List.of(new AlterPartitionReassignmentsRequestData.ReassignableTopic()
                                        .setName(topic)
                                        .setPartitions(List.of(
                                                new AlterPartitionReassignmentsRequestData.ReassignablePartition()
                                                        .setReplicas(List.of(brokerId)))))));
            case LIST_PARTITION_REASSIGNMENTS -> one(ON_CLUSTER, new ListPartitionReassignmentsRequestData());
            case DESCRIBE_LOG_DIRS ->
                one(v >= 3 ? ON_CLUSTER : Errors.NONE, new DescribeLogDirsRequestData().setTopics(null));
            case ALTER_REPLICA_LOG_DIRS ->
                one(
                        ON_CLUSTER,
                        with(
                                new AlterReplicaLogDirsRequestData(),
                                r -> r.dirs()
                                        .add(with(
                                                new AlterReplicaLogDirsRequestData.AlterReplicaLogDir().setPath(logDir),
                                                dir -> dir.topics()
                                                        .add(
                                                                new AlterReplicaLogDirsRequestData
                                                                                .AlterReplicaLogDirTopic()
                                                                        .setName(topic)
                                                                        .setPartitions(FIRST))))));
            default -> ofGroups(api, v);
        };
    }

    private List<Attempt> ofGroups(ApiKeys api, short v) {
        return switch (api) {
            case FIND_COORDINATOR ->
                v == 0
                        ? one(ON_GROUP, find(group, v))
                        : List.of(
                                new Attempt(find(group, v), ON_GROUP),
                                new Attempt(find(txn, v).setKeyType((byte) 1), ON_TXN));
            case JOIN_GROUP -> one(ON_GROUP, join(group));
            case SYNC_GROUP ->
                one(
                        ON_GROUP,
                        new SyncGroupRequestData()
                                .setGroupId(team)
                                .setMemberId(member)
                                .setGenerationId(1));
            case HEARTBEAT ->
                one(
                        ON_GROUP,
                        new HeartbeatRequestData()
                                .setGroupId(team)
                                .setMemberId(member)
                                .setGenerationId(1));
            case LEAVE_GROUP ->
                one(
                        ON_GROUP,
                        v < 3
                                ? new LeaveGroupRequestData().setGroupId(team).setMemberId(member)
                                : new LeaveGroupRequestData()
                                        .setGroupId(team)
                                        .setMembers(List.of(
                                                new LeaveGroupRequestData.MemberIdentity().setMemberId(member))));
            case LIST_GROUPS -> one(Errors.NONE, new ListGroupsRequestData());
            case DESCRIBE_GROUPS -> one(ON_GROUP, new DescribeGroupsRequestData().setGroups(List.of(team)));
            case DELETE_GROUPS -> one(ON_GROUP, new DeleteGroupsRequestData().setGroupsNames(List.of(group)));
            case CONSUMER_GROUP_DESCRIBE ->
                one(ON_GROUP, new ConsumerGroupDescribeRequestData().setGroupIds(List.of(team)));
            case CONSUMER_GROUP_HEARTBEAT -> one(ON_GROUP, heartbeat(group).setSubscribedTopicNames(List.of(topic)));
            case OFFSET_COMMIT -> one(ON_GROUP, commit());
            case OFFSET_FETCH -> one(ON_GROUP, offsets(v));
            case OFFSET_DELETE -> one(ON_GROUP, deleteOffsets());
            default -> ofTransactions(api, v);
        };
    }

    private List<Attempt> ofTransactions(ApiKeys api, short v) {
        return switch (api) {
            case INIT_PRODUCER_ID ->
                List.of(
                        new Attempt(new InitProducerIdRequestData().setTransactionalId(null), ON_CLUSTER),
                        new Attempt(
                                new InitProducerIdRequestData()
                                        .setTransactionalId(txn)
                                        .setTransactionTimeoutMs(1000),
                                ON_TXN));
            case ADD_PARTITIONS_TO_TXN -> one(v < 4 ? ON_TXN : ON_CLUSTER, addPartitions(v));
            case ADD_OFFSETS_TO_TXN ->
                one(
                        ON_TXN,
                        new AddOffsetsToTxnRequestData()
                                .setTransactionalId(txn)
                                .setProducerId(producerId)
                                .setProducerEpoch(epoch)
                                .setGroupId(group));
            case TXN_OFFSET_COMMIT -> one(ON_TXN, commitInTransaction());
            case END_TXN ->
                one(
                        ON_TXN,
                        new EndTxnRequestData()
                                .setTransactionalId(txn)
                                .setProducerId(producerId)
                                .setProducerEpoch(epoch));
            case WRITE_TXN_MARKERS ->
                one(
                        ON_CLUSTER,
                        new WriteTxnMarkersRequestData()
                                .setMarkers(List.of(new WriteTxnMarkersRequestData.WritableTxnMarker()
                                        .setProducerId(producerId)
                                        .setProducerEpoch(epoch)
                                        .setTopics(List.of(new WriteTxnMarkersRequestData.WritableTxnMarkerTopic()
                                                .setName(topic)
                                                .setPartitionIndexes(FIRST))))));
            case DESCRIBE_TRANSACTIONS ->
                one(ON_TXN, new DescribeTransactionsRequestData().setTransactionalIds(List.of(txn)));
            case LIST_TRANSACTIONS -> one(Errors.NONE, new ListTransactionsRequestData());
            default -> ofSecurity(api, v);
        };
    }

    private List<Attempt> ofSecurity(ApiKeys api, short v) {
        byte any = 1;
        return switch (api) {
            case DESCRIBE_ACLS ->
                one(
                        ON_CLUSTER,
                        new DescribeAclsRequestData()
                                .setResourceTypeFilter(any)
                                .setResourceNameFilter(null)
                                .setPrincipalFilter(null)
                                .setHostFilter(null)
                                .setOperation(any)
                                .setPermissionType(any));
            case DELETE_ACLS ->
                one(
                        ON_CLUSTER,
                        new DeleteAclsRequestData()
                                .setFilters(List.of(new DeleteAclsRequestData.DeleteAclsFilter()
                                        .setResourceTypeFilter(any)
                                        .setResourceNameFilter(null)
                                        .setPrincipalFilter(null)
                                        .setHostFilter(null)
                                        .setOperation(any)
                                        .setPermissionType(any))));
            case CREATE_ACLS ->
                one(
                        ON_CLUSTER,
                        new CreateAclsRequestData()
                                .setCreations(List.of(CreateAclsRequest.aclCreation(
                                        AclBroker.allow("*", AclOperation.ALL, ResourceType.TOPIC, topic)))));
            case DESCRIBE_USER_SCRAM_CREDENTIALS ->
                one(
                        ON_CLUSTER,
                        new DescribeUserScramCredentialsRequestData()
                                .setUsers(List.of(
                                        new DescribeUserScramCredentialsRequestData.UserName().setName(group))));
            case ALTER_USER_SCRAM_CREDENTIALS ->
                one(
                        ON_CLUSTER,
                        new AlterUserScramCredentialsRequestData()
                                .setUpsertions(
                                        List.of(new AlterUserScramCredentialsRequestData.ScramCredentialUpsertion()
                                                .setName(group)
                                                .setMechanism((byte) 1)
                                                .setIterations(4096)
                                                .setSalt(new byte[16])
                                                .setSaltedPassword(new byte[32]))));
            // Before version 3 a token can only be the sender's own, which needs no ACL.
            case CREATE_DELEGATION_TOKEN ->
                v < 3
                        ? List.of()
                        : one(
                                Errors.DELEGATION_TOKEN_AUTHORIZATION_FAILED,
                                new CreateDelegationTokenRequestData()
                                        .setOwnerPrincipalType("User")
                                        .setOwnerPrincipalName(AclBroker.ROOT));
            case RENEW_DELEGATION_TOKEN ->
                one(
                        Errors.DELEGATION_TOKEN_OWNER_MISMATCH,
                        new RenewDelegationTokenRequestData()
                                .setHmac(token.hmac())
                                .setRenewPeriodMs(1));
            case EXPIRE_DELEGATION_TOKEN ->
                one(
                        Errors.DELEGATION_TOKEN_OWNER_MISMATCH,
                        new ExpireDelegationTokenRequestData()
                                .setHmac(token.hmac())
                                .setExpiryTimePeriodMs(-1));
            case DESCRIBE_DELEGATION_TOKEN ->
                one(Errors.NONE, new DescribeDelegationTokenRequestData().setOwners(null));
            case DESCRIBE_CLIENT_QUOTAS -> one(ON_CLUSTER, new DescribeClientQuotasRequestData());
            case ALTER_CLIENT_QUOTAS ->
                one(
                        ON_CLUSTER,
                        new AlterClientQuotasRequestData()
                                .setEntries(List.of(new AlterClientQuotasRequestData.EntryData()
                                        .setEntity(List.of(new AlterClientQuotasRequestData.EntityData()
                                                .setEntityType("user")
                                                .setEntityName(group)))
                                        .setOps(List.of(new AlterClientQuotasRequestData.OpData()
                                                .setKey("producer_byte_rate")
                                                .setValue(1))))));
            default ->
                throw new AssertionError(
                        api + " is served, but there is no request here to prove that it checks access");
        };
    }

    MemoryRecords transactional() {
        return MemoryRecords.withTransactionalRecords(
                Compression.NONE, producerId, epoch, 1, new SimpleRecord(new byte[1]));
    }

    ProduceRequestData produce(MemoryRecords records) {
        return with(Requests.produce(topic, records), r -> r.topicData().forEach(data -> data.setTopicId(topicId)));
    }

    OffsetCommitRequestData commit() {
        return new OffsetCommitRequestData()
                .setGroupId(group)
                .setTopics(List.of(new OffsetCommitRequestData.OffsetCommitRequestTopic()
                        .setName(topic)
                        .setTopicId(topicId)
                        .setPartitions(List.of(new OffsetCommitRequestData.OffsetCommitRequestPartition()))));
    }

    TxnOffsetCommitRequestData commitInTransaction() {
        return new TxnOffsetCommitRequestData()
                .setTransactionalId(txn)
                .setProducerId(producerId)
                .setProducerEpoch(epoch)
                .setGroupId(group)
                .setTopics(List.of(new TxnOffsetCommitRequestData.TxnOffsetCommitRequestTopic()
                        .setName(topic)
                        .setTopicId(topicId)
                        .setPartitions(List.of(new TxnOffsetCommitRequestData.TxnOffsetCommitRequestPartition()))));
    }

    OffsetFetchRequestData offsets(short v) {
        return v < 8
                ? new OffsetFetchRequestData()
                        .setGroupId(group)
                        .setTopics(List.of(new OffsetFetchRequestData.OffsetFetchRequestTopic()
                                .setName(topic)
                                .setPartitionIndexes(FIRST)))
                : new OffsetFetchRequestData()
                        .setGroups(List.of(new OffsetFetchRequestData.OffsetFetchRequestGroup()
                                .setGroupId(group)
                                .setTopics(List.of(new OffsetFetchRequestData.OffsetFetchRequestTopics()
                                        .setName(topic)
                                        .setTopicId(topicId)
                                        .setPartitionIndexes(FIRST)))));
    }

    OffsetDeleteRequestData deleteOffsets() {
        return with(
                new OffsetDeleteRequestData().setGroupId(group),
                r -> r.topics()
                        .add(new OffsetDeleteRequestData.OffsetDeleteRequestTopic()
                                .setName(topic)
                                .setPartitions(List.of(new OffsetDeleteRequestData.OffsetDeleteRequestPartition()))));
    }

    AddPartitionsToTxnRequestData addPartitions(short v) {
        AddPartitionsToTxnRequestData.AddPartitionsToTxnTopicCollection topics =
                new AddPartitionsToTxnRequestData.AddPartitionsToTxnTopicCollection();
        topics.add(new AddPartitionsToTxnRequestData.AddPartitionsToTxnTopic()
                .setName(topic)
                .setPartitions(FIRST));
        return v < 4
                ? new AddPartitionsToTxnRequestData()
                        .setV3AndBelowTransactionalId(txn)
                        .setV3AndBelowProducerId(producerId)
                        .setV3AndBelowProducerEpoch(epoch)
                        .setV3AndBelowTopics(topics)
                : with(
                        new AddPartitionsToTxnRequestData(),
                        r -> r.transactions()
                                .add(new AddPartitionsToTxnRequestData.AddPartitionsToTxnTransaction()
                                        .setTransactionalId(txn)
                                        .setProducerId(producerId)
                                        .setProducerEpoch(epoch)
                                        .setTopics(topics)));
    }

    static JoinGroupRequestData join(String groupId) {
        return with(
                new JoinGroupRequestData()
                        .setGroupId(groupId)
                        .setProtocolType("test")
                        .setSessionTimeoutMs(600_000)
                        .setRebalanceTimeoutMs(600_000),
                r -> r.protocols().add(new JoinGroupRequestData.JoinGroupRequestProtocol().setName("only")));
    }

    static ConsumerGroupHeartbeatRequestData heartbeat(String groupId) {
        return new ConsumerGroupHeartbeatRequestData()
                .setGroupId(groupId)
                .setMemberId("newcomer")
                .setRebalanceTimeoutMs(600_000)
                .setTopicPartitions(List.of());
    }

    private FetchRequestData fetch() {
        return with(Requests.fetch(topic, 0), r -> r.topics().get(0).setTopicId(topicId));
    }

    private List<Attempt> metadata(short v) {
        List<Attempt> attempts = new ArrayList<>(List.of(
                new Attempt(new MetadataRequestData().setTopics(v == 0 ? List.of() : null), Errors.NONE),
                new Attempt(
                        new MetadataRequestData()
                                .setTopics(List.of(new MetadataRequestData.MetadataRequestTopic().setName(topic))),
                        ON_TOPIC)));
        if (v >= 12) {
            attempts.add(new Attempt(
                    new MetadataRequestData()
                            .setTopics(List.of(new MetadataRequestData.MetadataRequestTopic()
                                    .setName(null)
                                    .setTopicId(topicId))),
                    Errors.UNKNOWN_TOPIC_ID));
        }
        return attempts;
    }

    private List<Attempt> configs(BiFunction<Byte, String, ApiMessage> request) {
        return List.of(
                new Attempt(request.apply(ConfigResource.Type.TOPIC.id(), topic), ON_TOPIC),
                new Attempt(request.apply(ConfigResource.Type.BROKER.id(), ""), ON_CLUSTER),
                new Attempt(
                        request.apply(ConfigResource.Type.BROKER_LOGGER.id(), Integer.toString(brokerId)), ON_CLUSTER));
    }

    private static FindCoordinatorRequestData find(String key, short v) {
        return v < 4
                ? new FindCoordinatorRequestData().setKey(key)
                : new FindCoordinatorRequestData().setCoordinatorKeys(List.of(key));
    }

    private static List<Attempt> one(Errors denial, ApiMessage request) {
        return List.of(new Attempt(request, denial));
    }

    private static <T> T with(T message, Consumer<T> filling) {
        filling.accept(message);
        return message;
    }
}
