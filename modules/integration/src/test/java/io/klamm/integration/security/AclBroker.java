package io.klamm.integration.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** A broker with the authorizer on, whose users log in with PLAIN. Only {@link #ROOT} is a super user. */
final class AclBroker implements AutoCloseable {
    static final String ROOT = "root";
    private static final String MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    final ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
    final TestBroker broker;
    final Admin root;

    AclBroker(String... users) throws IOException, InterruptedException {
        Map<String, String> settings = new HashMap<>(settings(ROOT, users));
        settings.put("listeners", "SASL_PLAINTEXT://127.0.0.1:0");
        settings.put("zookeeper.connect", zooKeeper.connectString());
        broker = TestBroker.start(settings);
        root = admin(ROOT);
    }

    /** For a broker that logs in to the others as {@code self}. */
    static Map<String, String> settings(String self, String... users) {
        String known = Stream.concat(Stream.of(ROOT), Stream.of(users))
                .map(user -> " user_" + user + "=\"" + user + "-password\"")
                .collect(Collectors.joining());
        return Map.of(
                "security.inter.broker.protocol", "SASL_PLAINTEXT",
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "listener.name.sasl_plaintext.plain.sasl.jaas.config", jaas(self) + known + ";",
                "authorizer.class.name", "kafka.security.authorizer.AclAuthorizer",
                "super.users", "User:somebody;User:" + ROOT,
                "delegation.token.secret.key", "a key for tests",
                "transaction.state.log.num.partitions", "1",
                "transaction.state.log.replication.factor", "1",
                "transaction.state.log.min.isr", "1");
    }

    static Map<String, Object> login(String bootstrapServers, String user, Map<String, ?> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.putAll(Map.of(
                "bootstrap.servers",
                bootstrapServers,
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                jaas(user) + ";",
                "retry.backoff.ms",
                10));
        return settings;
    }

    static AclBinding allow(String user, AclOperation operation, ResourceType type, String name) {
        return acl(user, "*", operation, AclPermissionType.ALLOW, type, name);
    }

    static AclBinding deny(String user, AclOperation operation, ResourceType type, String name) {
        return acl(user, "*", operation, AclPermissionType.DENY, type, name);
    }

    /** A name that has an asterisk after other characters is a prefix. */
    static AclBinding acl(
            String user,
            String host,
            AclOperation operation,
            AclPermissionType permission,
            ResourceType type,
            String name) {
        boolean prefixed = name.length() > 1 && name.endsWith("*");
        return new AclBinding(
                new ResourcePattern(
                        type,
                        prefixed ? name.substring(0, name.length() - 1) : name,
                        prefixed ? PatternType.PREFIXED : PatternType.LITERAL),
                new AccessControlEntry("User:" + user, host, operation, permission));
    }

    void add(AclBinding... acls) throws Exception {
        root.createAcls(List.of(acls)).all().get();
    }

    void remove(AclBinding... acls) throws Exception {
        assertThat(root.deleteAcls(Stream.of(acls).map(AclBinding::toFilter).toList())
                        .all()
                        .get())
                .containsExactlyInAnyOrder(acls);
    }

    void createTopics(String... names) throws Exception {
        root.createTopics(Stream.of(names)
                        .map(name -> new NewTopic(name, 1, (short) 1))
                        .toList())
                .all()
                .get();
    }

    Admin admin(String user) {
        return Admin.create(login(broker.bootstrapServers(), user, Map.of()));
    }

    Producer<String, String> producer(String user, Map<String, ?> settings) {
        return new Clients(broker.bootstrapServers()).producer(login(broker.bootstrapServers(), user, settings));
    }

    Consumer<String, String> consumer(String user, Map<String, ?> settings) {
        return new Clients(broker.bootstrapServers()).consumer(login(broker.bootstrapServers(), user, settings));
    }

    RawClient raw(String user) throws IOException {
        RawClient client = RawClient.connect(broker.port());
        client.exchange(new SaslHandshakeRequestData().setMechanism("PLAIN"), 1, SaslHandshakeResponseData.class);
        byte[] token = ("\0" + user + "\0" + user + "-password").getBytes(UTF_8);
        assertThat(client.exchange(
                                new SaslAuthenticateRequestData().setAuthBytes(token),
                                2,
                                SaslAuthenticateResponseData.class)
                        .errorCode())
                .isZero();
        return client;
    }

    private static String jaas(String user) {
        return MODULE + "username=\"" + user + "\" password=\"" + user + "-password\"";
    }

    @Override
    public void close() throws IOException {
        root.close();
        broker.close();
        zooKeeper.close();
    }
}
