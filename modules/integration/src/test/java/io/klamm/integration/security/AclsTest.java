package io.klamm.integration.security;

import static io.klamm.integration.fixture.Requests.failureOf;
import static io.klamm.integration.security.AclBroker.acl;
import static io.klamm.integration.security.AclBroker.allow;
import static io.klamm.integration.security.AclBroker.deny;
import static org.apache.kafka.common.resource.ResourceType.CLUSTER;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Tree;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** How ACLs are kept, and what they decide. Each test begins without any. */
class AclsTest {
    private static final List<String> TOPICS = List.of("pay", "pay-in", "pay-out", "stock");

    private static AclBroker cluster;
    private static Admin alice;
    private static Tree tree;

    @BeforeAll
    static void start() throws Exception {
        cluster = new AclBroker("alice");
        cluster.createTopics(TOPICS.toArray(String[]::new));
        alice = cluster.admin("alice");
        tree = new Tree(cluster.zooKeeper.connectString());
    }

    @AfterEach
    void deleteAll() throws Exception {
        cluster.root.deleteAcls(List.of(AclBindingFilter.ANY)).all().get();
    }

    @AfterAll
    static void stop() throws Exception {
        alice.close();
        tree.close();
        cluster.close();
    }

    @Test
    void namesPrefixesAndWildcardsAllowUnlessSomethingDenies() throws Exception {
        assertThat(visible()).isEmpty();
        cluster.add(allow("alice", AclOperation.DESCRIBE, TOPIC, "pay"), allow("bob", AclOperation.ALL, TOPIC, "*"));
        assertThat(visible()).containsOnly("pay");
        cluster.add(allow("alice", AclOperation.DESCRIBE, TOPIC, "pay-*"));
        assertThat(visible()).containsOnly("pay", "pay-in", "pay-out");
        cluster.add(allow("*", AclOperation.DESCRIBE, TOPIC, "*"));
        assertThat(visible()).containsExactlyInAnyOrderElementsOf(TOPICS);
        cluster.add(deny("*", AclOperation.ALL, TOPIC, "pay*"));
        assertThat(visible()).containsOnly("stock");
        assertThat(cluster.root.listTopics().names().get()).as("a super user's").containsAll(TOPICS);
    }

    @Test
    void anAclHoldsOnlyForItsHost() throws Exception {
        cluster.add(
                acl("alice", "127.0.0.1", AclOperation.DESCRIBE, AclPermissionType.ALLOW, TOPIC, "pay*"),
                acl("alice", "127.0.0.2", AclOperation.DESCRIBE, AclPermissionType.ALLOW, TOPIC, "stock"),
                acl("alice", "127.0.0.1", AclOperation.DESCRIBE, AclPermissionType.DENY, TOPIC, "pay-in"),
                acl("alice", "127.0.0.2", AclOperation.DESCRIBE, AclPermissionType.DENY, TOPIC, "pay-out"));
        assertThat(visible()).containsOnly("pay", "pay-out");
    }

    @Test
    void repliesShowOperationsWithThoseThatTheyImply() throws Exception {
        cluster.add(
                allow("alice", AclOperation.WRITE, TOPIC, "pay"),
                allow("alice", AclOperation.ALTER_CONFIGS, TOPIC, "pay"),
                deny("alice", AclOperation.READ, TOPIC, "pay"));
        assertThat(alice.describeTopics(List.of("pay"), new DescribeTopicsOptions().includeAuthorizedOperations(true))
                        .allTopicNames()
                        .get()
                        .get("pay")
                        .authorizedOperations())
                .containsOnly(
                        AclOperation.WRITE,
                        AclOperation.DESCRIBE,
                        AclOperation.ALTER_CONFIGS,
                        AclOperation.DESCRIBE_CONFIGS);
        DescribeClusterOptions withOperations = new DescribeClusterOptions().includeAuthorizedOperations(true);
        assertThat(alice.describeCluster(withOperations).authorizedOperations().get())
                .isEmpty();
        cluster.add(allow("alice", AclOperation.ALTER, CLUSTER, "kafka-cluster"));
        assertThat(alice.describeCluster(withOperations).authorizedOperations().get())
                .containsOnly(AclOperation.ALTER, AclOperation.DESCRIBE);
    }

    @Test
    void creatingATopicShowsNoSettingsAndDescribingOneCreatesNothing() throws Exception {
        cluster.add(
                allow("alice", AclOperation.CREATE, TOPIC, "made"), allow("alice", AclOperation.DESCRIBE, TOPIC, "m*"));
        try (RawClient raw = cluster.raw("alice")) {
            MetadataRequestData use = new MetadataRequestData()
                    .setTopics(List.of(new MetadataRequestData.MetadataRequestTopic().setName("missing")));
            assertThat(raw.exchange(use, 12, MetadataResponseData.class)
                            .topics()
                            .find("missing")
                            .errorCode())
                    .isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED.code());
        }
        CreateTopicsResult created = alice.createTopics(List.of(new NewTopic("made", 1, (short) 1)));
        created.all().get();
        assertThat(failureOf(created.config("made"))).isInstanceOf(TopicAuthorizationException.class);
        assertThat(visible()).containsOnly("made");
        Uuid id = alice.describeTopics(List.of("made"))
                .allTopicNames()
                .get()
                .get("made")
                .topicId();
        assertThat(failureOf(alice.deleteTopics(TopicCollection.ofTopicIds(List.of(id)))
                        .all()))
                .isInstanceOf(TopicAuthorizationException.class);
        assertThat(failureOf(alice.deleteTopics(List.of("missing")).all()))
                .isInstanceOf(UnknownTopicOrPartitionException.class);
        cluster.add(allow("alice", AclOperation.DELETE, TOPIC, "made"));
        alice.deleteTopics(List.of("made")).all().get();
    }

    @Test
    void filtersFindAndDeleteAcls() throws Exception {
        AclBinding literal = allow("alice", AclOperation.READ, TOPIC, "pay-in");
        AclBinding prefixed = deny("bob", AclOperation.WRITE, TOPIC, "pay*");
        AclBinding wildcard = allow("alice", AclOperation.DESCRIBE, TOPIC, "*");
        AclBinding ofGroup = allow("alice", AclOperation.READ, GROUP, "pay-in");
        cluster.add(literal, prefixed, wildcard, ofGroup, literal);
        assertThat(described(AclBindingFilter.ANY)).containsExactlyInAnyOrder(literal, prefixed, wildcard, ofGroup);
        assertThat(described(new AclBindingFilter(
                        new ResourcePatternFilter(TOPIC, "pay-in", PatternType.MATCH), AccessControlEntryFilter.ANY)))
                .containsExactlyInAnyOrder(literal, prefixed, wildcard);
        AclBindingFilter reads = new AclBindingFilter(
                ResourcePatternFilter.ANY,
                new AccessControlEntryFilter("User:alice", null, AclOperation.READ, AclPermissionType.ANY));
        assertThat(cluster.root.deleteAcls(List.of(reads)).all().get()).containsExactlyInAnyOrder(literal, ofGroup);
        assertThat(described(AclBindingFilter.ANY)).containsExactlyInAnyOrder(prefixed, wildcard);
        assertThat(failureOf(cluster.root
                        .createAcls(List.of(allow("alice", AclOperation.ALTER, CLUSTER, "other")))
                        .all()))
                .hasMessageContaining("kafka-cluster");
    }

    /** It has no pattern types, and so knows only literal ACLs. */
    @Test
    void versionZeroCreatesDescribesAndDeletes() throws Exception {
        AclBinding prefixed = allow("bob", AclOperation.READ, TOPIC, "pay*");
        cluster.add(prefixed);
        Function<ByteArrayDataOutput, byte[]> endingInAcl = out -> {
            out.writeByte(TOPIC.code());
            out.writeUTF("pay");
            return entry(out);
        };
        try (RawClient raw = cluster.raw(AclBroker.ROOT)) {
            assertThat(exchange(raw, ApiKeys.CREATE_ACLS, endingInAcl.apply(ints(1))))
                    .isEqualTo(noError(ints(0, 1)).toByteArray());
            assertThat(visible()).containsOnly("pay");

            ByteArrayDataOutput listed = noError(ints(0));
            listed.writeInt(1);
            listed.writeByte(TOPIC.code());
            listed.writeUTF("pay");
            listed.writeInt(1);
            byte[] anyTopicAcl = {
                TOPIC.code(), -1, -1, -1, -1, -1, -1, AclOperation.ANY.code(), AclPermissionType.ANY.code()
            };
            assertThat(exchange(raw, ApiKeys.DESCRIBE_ACLS, anyTopicAcl)).isEqualTo(entry(listed));

            ByteArrayDataOutput filters = ints(1);
            filters.write(anyTopicAcl);
            ByteArrayDataOutput deleted = noError(ints(0, 1));
            deleted.writeInt(1);
            assertThat(exchange(raw, ApiKeys.DELETE_ACLS, filters.toByteArray()))
                    .isEqualTo(endingInAcl.apply(noError(deleted)));
        }
        assertThat(described(AclBindingFilter.ANY)).containsExactly(prefixed);
    }

    @Test
    void kafkasZnodesAreWrittenAndRead() throws Exception {
        cluster.add(
                allow("alice", AclOperation.DESCRIBE_CONFIGS, TOPIC, "pay"),
                deny("bob", AclOperation.ALL, ResourceType.TRANSACTIONAL_ID, "t*"));
        assertThat(tree.read("/kafka-acl/Topic/pay"))
                .contains(
                        "'version':1",
                        "'acls':[{",
                        "'principal':'User:alice'",
                        "'permissionType':'Allow'",
                        "'operation':'DescribeConfigs'",
                        "'host':'*'");
        assertThat(tree.read("/kafka-acl-extended/prefixed/TransactionalId/t"))
                .contains("'permissionType':'Deny'", "'operation':'All'");

        tree.create(
                "/kafka-acl/Topic/stock",
                "{'version':1,'acls':[{'principal':'User:alice','permissionType':'Allow','operation':'Read','host':'*'}]}");
        Await.untilAsserted(() -> assertThat(visible()).containsOnly("stock"));
        cluster.remove(allow("alice", AclOperation.READ, TOPIC, "stock"));
        assertThat(tree.stat("/kafka-acl/Topic/stock")).isNull();
    }

    @Test
    void namesThatCannotStandInAPathAreKeptToo() throws Exception {
        AclBinding[] acls = Stream.of("a/b", "a/*", "/", "..", "a%2Fb", "a b+\u0001", "\uD83D\uDE00")
                .map(name -> allow("alice", AclOperation.DELETE, GROUP, name))
                .toArray(AclBinding[]::new);
        cluster.add(acls);
        assertThat(described(AclBindingFilter.ANY)).containsExactlyInAnyOrder(acls);
        assertThat(failureOf(alice.deleteConsumerGroups(List.of("a/c")).all()))
                .isInstanceOf(GroupIdNotFoundException.class);
        assertThat(failureOf(alice.deleteConsumerGroups(List.of("a")).all()))
                .isInstanceOf(GroupAuthorizationException.class);
        cluster.remove(acls);
    }

    @Test
    void anUnreadableZnodeClosesItsResource() throws Exception {
        cluster.add(allow("alice", AclOperation.ALL, TOPIC, "*"));
        try (LogCapture log = LogCapture.of("io.klamm.security")) {
            tree.create("/kafka-acl/Topic/stock", "{'version':1,'acls':[{'princ");
            Await.untilAsserted(() -> assertThat(visible()).containsOnly("pay", "pay-in", "pay-out"));
            assertThat(log.warnings()).anyMatch(line -> line.contains("/kafka-acl/Topic/stock"));
        }
        tree.set(
                "/kafka-acl/Topic/stock",
                "{'version':1,'acls':[{'principal':'User:bob','permissionType':'Deny','operation':'All','host':'*'}]}");
        Await.untilAsserted(() -> assertThat(visible()).contains("stock"));
    }

    @Test
    void aDenialIsAuditedButAShortenedListIsNot() throws Exception {
        Logger audit = (Logger) LoggerFactory.getLogger("kafka.authorizer.logger");
        audit.setLevel(Level.INFO);
        try (LogCapture log = LogCapture.of(audit.getName())) {
            assertThat(visible()).isEmpty();
            assertThat(failureOf(alice.deleteTopics(List.of("pay")).all()))
                    .isInstanceOf(TopicAuthorizationException.class);
            assertThat(log.messages())
                    .singleElement()
                    .asString()
                    .contains("User:alice", "127.0.0.1", "DELETE on TOPIC", "pay", "DeleteTopics", "SASL_PLAINTEXT");
        } finally {
            audit.setLevel(null);
        }
    }

    @Test
    void aFilterForOneNameMayLeaveThePatternTypeOpen() throws Exception {
        AclBinding literal = allow("carol", AclOperation.READ, TOPIC, "either");
        AclBinding prefixed = allow("carol", AclOperation.READ, TOPIC, "either*");
        cluster.add(literal, prefixed);
        AclBindingFilter filter = new AclBindingFilter(
                new ResourcePatternFilter(TOPIC, "either", PatternType.ANY), AccessControlEntryFilter.ANY);

        assertThat(cluster.root.describeAcls(filter).values().get()).containsOnly(literal, prefixed);
        assertThat(cluster.root.deleteAcls(List.of(filter)).all().get()).containsOnly(literal, prefixed);
    }

    @Test
    void theFirstRequestAfterARestartMeetsTheAclsAndWhatHasNoneMayBeOpen() throws Exception {
        cluster.add(
                allow("bob", AclOperation.READ, TOPIC, "pay-*"), allow("alice", AclOperation.READ, TOPIC, "pay-in"));
        cluster.broker.restart(Map.of("allow.everyone.if.no.acl.found", "true"));
        try (RawClient first = cluster.raw("alice")) {
            assertThat(first.exchange(new MetadataRequestData().setTopics(null), 12, MetadataResponseData.class)
                            .topics())
                    .filteredOn(topic -> !topic.isInternal())
                    .extracting(topic -> topic.name())
                    .containsOnly("pay", "pay-in", "stock");
        } finally {
            cluster.broker.restart(Map.of("allow.everyone.if.no.acl.found", "false"));
        }
        assertThat(visible()).containsOnly("pay-in");
    }

    private static Set<String> visible() throws Exception {
        return alice.listTopics().names().get();
    }

    private static Collection<AclBinding> described(AclBindingFilter filter) throws Exception {
        return cluster.root.describeAcls(filter).values().get();
    }

    private static byte[] exchange(RawClient raw, ApiKeys api, byte[] body) throws IOException {
        raw.send(api, 0, body);
        return Utils.toArray(raw.receiveBody());
    }

    private static ByteArrayDataOutput ints(int... values) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        Arrays.stream(values).forEach(out::writeInt);
        return out;
    }

    private static ByteArrayDataOutput noError(ByteArrayDataOutput out) {
        out.writeShort(0);
        out.writeShort(-1);
        return out;
    }

    private static byte[] entry(ByteArrayDataOutput out) {
        out.writeUTF("User:alice");
        out.writeUTF("*");
        out.writeByte(AclOperation.READ.code());
        out.writeByte(AclPermissionType.ALLOW.code());
        return out.toByteArray();
    }
}
