package io.klamm.integration.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.Tree;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateDelegationTokenOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.message.SyncGroupResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.token.delegation.DelegationToken;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Sends every advertised API to a broker that has something to lose. All that exists there has "secret" in its name. */
class EveryApiTest {
    private static final Set<ApiKeys> OF_LOGIN =
            EnumSet.of(ApiKeys.API_VERSIONS, ApiKeys.SASL_HANDSHAKE, ApiKeys.SASL_AUTHENTICATE);

    private static AclBroker cluster;
    private static Attempts real;
    private static Attempts absent;
    private static List<ApiVersionsResponseData.ApiVersion> advertised;
    private static Map<String, Object> before;

    @BeforeAll
    static void fill() throws Exception {
        cluster = new AclBroker("nobody", "insider", "writer");
        cluster.createTopics("secret-topic");
        cluster.add(
                AclBroker.allow("secret-user", AclOperation.READ, ResourceType.TOPIC, "secret-topic"),
                AclBroker.allow("insider", AclOperation.ALL, ResourceType.GROUP, "*"),
                AclBroker.allow("insider", AclOperation.ALL, ResourceType.TRANSACTIONAL_ID, "*"),
                AclBroker.allow("writer", AclOperation.WRITE, ResourceType.TOPIC, "*"),
                AclBroker.allow("writer", AclOperation.WRITE, ResourceType.TRANSACTIONAL_ID, "own"));
        cluster.root
                .alterConsumerGroupOffsets(
                        "secret-group",
                        Map.of(new TopicPartition("secret-topic", 0), new OffsetAndMetadata(1, "secret")))
                .all()
                .get();
        cluster.root
                .alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                        "secret-group", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), "secret")))
                .all()
                .get();
        DelegationToken token = cluster.root
                .createDelegationToken(
                        new CreateDelegationTokenOptions().renewers(List.of(new KafkaPrincipal("User", "secret-user"))))
                .delegationToken()
                .get();
        Uuid id = cluster.root
                .describeTopics(List.of("secret-topic"))
                .allTopicNames()
                .get()
                .get("secret-topic")
                .topicId();
        try (RawClient root = cluster.raw(AclBroker.ROOT)) {
            advertised = List.copyOf(root.exchange(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class)
                    .apiKeys());
            String member = joinTeam(root);
            InitProducerIdResponseData producer = openTransaction(root);
            String dir = cluster.broker.logDir().toString();
            real = new Attempts(
                    "secret-topic",
                    id,
                    "secret-group",
                    "secret-team",
                    member,
                    "secret-txn",
                    producer.producerId(),
                    producer.producerEpoch(),
                    token,
                    dir,
                    cluster.broker.id());
            absent = new Attempts(
                    "absent-topic",
                    Uuid.randomUuid(),
                    "absent-group",
                    "absent-team",
                    member,
                    "absent-txn",
                    producer.producerId(),
                    producer.producerEpoch(),
                    token,
                    dir,
                    cluster.broker.id());
        }
        before = state();
    }

    @AfterEach
    void nothingHasChanged() throws Exception {
        assertThat(state()).isEqualTo(before);
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
    }

    @Test
    void beforeLoginEveryOtherApiEndsTheConnectionUnanswered() throws Exception {
        for (ApiVersionsResponseData.ApiVersion served : advertised) {
            ApiKeys api = ApiKeys.forId(served.apiKey());
            if (!OF_LOGIN.contains(api)) {
                try (RawClient stranger = RawClient.connect(cluster.broker.port())) {
                    stranger.send(real.at(api, served.maxVersion()).get(0).request(), served.maxVersion());
                    assertThat(stranger.isClosedByBroker()).as(api.name).isTrue();
                }
            }
        }
    }

    @Test
    void withoutAclsEveryVersionOfEveryApiIsDeniedAsIfNothingExisted() throws Exception {
        try (RawClient nobody = cluster.raw("nobody")) {
            for (ApiVersionsResponseData.ApiVersion served : advertised) {
                ApiKeys api = ApiKeys.forId(served.apiKey());
                short oldest = (short) Math.max(served.minVersion(), api.oldestVersion());
                for (short version = oldest; version <= served.maxVersion() && !OF_LOGIN.contains(api); version++) {
                    List<Attempts.Attempt> onReal = real.at(api, version);
                    List<Attempts.Attempt> onAbsent = absent.at(api, version);
                    for (int i = 0; i < onReal.size(); i++) {
                        assertDeniedAlike(
                                nobody,
                                version,
                                onReal.get(i).request(),
                                onAbsent.get(i).request(),
                                onReal.get(i).denial());
                    }
                }
            }
        }
    }

    @Test
    void rightsOnGroupsAndTransactionsOpenNoTopic() throws Exception {
        Errors denied = Errors.TOPIC_AUTHORIZATION_FAILED;
        try (RawClient insider = cluster.raw("insider")) {
            assertDeniedAlike(insider, 9, real.commit(), absent.commit(), denied);
            assertDeniedAlike(insider, 10, real.commit(), absent.commit(), Errors.UNKNOWN_TOPIC_ID);
            assertDeniedAlike(insider, 9, real.offsets((short) 9), absent.offsets((short) 9), denied);
            assertDeniedAlike(
                    insider, 10, real.offsets((short) 10), absent.offsets((short) 10), Errors.UNKNOWN_TOPIC_ID);
            assertDeniedAlike(insider, 3, real.addPartitions((short) 3), absent.addPartitions((short) 3), denied);
            assertDeniedAlike(
                    insider,
                    3,
                    real.commitInTransaction(),
                    absent.commitInTransaction().setTransactionalId(real.txn()),
                    denied);
            assertDeniedAlike(
                    insider, 0, real.deleteOffsets(), absent.deleteOffsets().setGroupId(real.group()), denied);
            assertDeniedAlike(
                    insider,
                    1,
                    Attempts.heartbeat("new").setSubscribedTopicNames(List.of(real.topic())),
                    Attempts.heartbeat("new").setSubscribedTopicNames(List.of(absent.topic())),
                    denied);
        }
        try (Admin insider = cluster.admin("insider")) {
            assertThat(insider.listConsumerGroupOffsets(real.group())
                            .partitionsToOffsetAndMetadata()
                            .get())
                    .isEmpty();
            assertThat(insider.describeTransactions(List.of(real.txn()))
                            .description(real.txn())
                            .get()
                            .topicPartitions())
                    .isEmpty();
            assertThat(insider.listTransactions().all().get()).hasSize(1);
            assertThat(insider.listGroups().all().get()).hasSize(2);
        }
    }

    @Test
    void aWriterCannotEnterTheTransactionOfAnother() throws Exception {
        try (RawClient writer = cluster.raw("writer")) {
            for (String id : Arrays.asList(null, real.txn(), "own")) {
                AbstractResponse reply =
                        exchange(writer, real.produce(real.transactional()).setTransactionalId(id), 12);
                assertThat(reply.errorCounts())
                        .containsOnlyKeys(
                                "own".equals(id)
                                        ? Errors.INVALID_PRODUCER_ID_MAPPING
                                        : Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED);
            }
        }
    }

    private static void assertDeniedAlike(
            RawClient client, int version, ApiMessage onReal, ApiMessage onAbsent, Errors denial) throws IOException {
        AbstractResponse reply = exchange(client, onReal, version);
        String what = "version " + version + " of " + onReal;
        assertThat(Sets.difference(reply.errorCounts().keySet(), Set.of(Errors.NONE)))
                .as(what)
                .isEqualTo(denial == Errors.NONE ? Set.of() : Set.of(denial));
        String other = exchange(client, onAbsent, version).data().toString();
        assertThat(other).as(what).doesNotContain("secret", real.topicId().toString(), real.logDir());
        assertThat(masked(reply.data().toString())).as(what).isEqualTo(masked(other));
    }

    private static String masked(String reply) {
        return reply.replace("secret-", "absent-")
                .replace(real.topicId().toString(), absent.topicId().toString());
    }

    private static AbstractResponse exchange(RawClient client, ApiMessage request, int version) throws IOException {
        client.send(request, version);
        return AbstractResponse.parseResponse(
                ApiKeys.forId(request.apiKey()), new ByteBufferAccessor(client.receiveBody()), (short) version);
    }

    private static String joinTeam(RawClient root) throws IOException {
        JoinGroupResponseData joined = new JoinGroupResponseData();
        Await.until("a member", () -> {
            JoinGroupResponseData reply = root.exchange(Attempts.join("secret-team"), 3, JoinGroupResponseData.class);
            joined.setMemberId(reply.memberId());
            return reply.errorCode() == 0;
        });
        assertThat(root.exchange(
                                new SyncGroupRequestData()
                                        .setGroupId("secret-team")
                                        .setMemberId(joined.memberId())
                                        .setGenerationId(1),
                                2,
                                SyncGroupResponseData.class)
                        .errorCode())
                .isZero();
        return joined.memberId();
    }

    private static InitProducerIdResponseData openTransaction(RawClient root) throws IOException {
        root.exchange(
                new FindCoordinatorRequestData().setKeyType((byte) 1).setKey("secret-txn"),
                3,
                FindCoordinatorResponseData.class);
        InitProducerIdResponseData producer = new InitProducerIdResponseData();
        Await.until("a producer id", () -> {
            InitProducerIdResponseData reply = root.exchange(
                    new InitProducerIdRequestData()
                            .setTransactionalId("secret-txn")
                            .setTransactionTimeoutMs(600_000),
                    4,
                    InitProducerIdResponseData.class);
            producer.setProducerId(reply.producerId()).setProducerEpoch(reply.producerEpoch());
            return reply.errorCode() == 0;
        });
        MemoryRecords batch = MemoryRecords.withTransactionalRecords(
                Compression.NONE,
                producer.producerId(),
                producer.producerEpoch(),
                0,
                new SimpleRecord("secret".getBytes(UTF_8)));
        assertThat(exchange(root, Requests.produce("secret-topic", batch).setTransactionalId("secret-txn"), 12)
                        .errorCounts())
                .containsOnlyKeys(Errors.NONE);
        return producer;
    }

    /** The internal topics are among the logs, so their ends show any write by a coordinator. */
    private static Map<String, Object> state() throws Exception {
        Admin root = cluster.root;
        Map<String, Object> state = new TreeMap<>();
        try (Tree tree = new Tree(cluster.zooKeeper.connectString())) {
            addZnodes(tree, "/", state);
        }
        root.describeLogDirs(List.of(cluster.broker.id()))
                .allDescriptions()
                .get()
                .values()
                .forEach(dirs -> dirs.values()
                        .forEach(dir -> dir.replicaInfos()
                                .forEach((partition, replica) -> state.put("size of " + partition, replica.size()))));
        TopicPartition partition = new TopicPartition(real.topic(), 0);
        state.put(
                "start",
                root.listOffsets(Map.of(partition, OffsetSpec.earliest()))
                        .all()
                        .get()
                        .get(partition)
                        .offset());
        state.put("offsets", root.listConsumerGroupOffsets(real.group()).all().get());
        state.put("groups", Set.copyOf(root.listGroups().all().get()));
        state.put(
                "team",
                root.describeClassicGroups(List.of(real.team())).all().get().toString());
        state.put(
                "transaction",
                root.describeTransactions(List.of(real.txn())).all().get());
        return state;
    }

    private static void addZnodes(Tree tree, String path, Map<String, Object> state) throws Exception {
        state.put(path, tree.stat(path).getMzxid());
        for (String child : tree.children(path)) {
            addZnodes(tree, (path.equals("/") ? path : path + "/") + child, state);
        }
    }
}
