package io.klamm.integration.console;

import io.klamm.integration.security.Authority;
import io.klamm.testkit.TestBroker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** A broker with a console, TLS, SCRAM, PLAIN and ACLs. Alice may read {@code hers} and describe {@code locked}. */
final class GuardedBroker implements AutoCloseable {
    /** It would end a JAAS string early if it were not escaped. */
    static final String PASSWORD = "a \"quoted\\ ü; password";

    final TestBroker broker;
    final Admin root;

    GuardedBroker() throws Exception {
        Authority authority = new Authority();
        String plain = "org.apache.kafka.common.security.plain.PlainLoginModule required username=root password=root";
        Map<String, String> settings = new HashMap<>(Tab.ENABLED);
        settings.putAll(authority.issue("CN=broker").inline());
        settings.putAll(Map.of(
                "listeners", "PLAINTEXT://127.0.0.1:0,SASL_SSL://127.0.0.1:0",
                "sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-256",
                "listener.name.sasl_ssl.plain.sasl.jaas.config", plain + " user_root=root user_guessed=right;",
                "listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config",
                        "org.apache.kafka.common.security.scram.ScramLoginModule required;",
                "connection.failed.authentication.delay.ms", "0",
                "delegation.token.secret.key", "a key for tests",
                "authorizer.class.name", "kafka.security.authorizer.AclAuthorizer",
                "super.users", "User:root;User:ANONYMOUS"));
        broker = TestBroker.startWithManualClock(settings);
        Map<String, Object> login = new HashMap<>(authority.trusted());
        login.putAll(Map.of(
                "bootstrap.servers",
                "127.0.0.1:" + broker.port("SASL_SSL"),
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                plain + ";"));
        root = Admin.create(login);
        root.createTopics(Stream.of("hers", "locked", "hidden")
                        .map(name -> new NewTopic(name, 1, (short) 1))
                        .toList())
                .all()
                .get();
        root.createAcls(List.of(
                        allow(AclOperation.READ, ResourceType.TOPIC, "hers"),
                        allow(AclOperation.DESCRIBE, ResourceType.TOPIC, "locked"),
                        allow(AclOperation.DESCRIBE, ResourceType.GROUP, "hers")))
                .all()
                .get();
        setPassword("alice", PASSWORD);
    }

    void setPassword(String user, String password) throws Exception {
        ScramCredentialInfo kind = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096);
        root.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(user, kind, password)))
                .all()
                .get();
    }

    private static AclBinding allow(AclOperation operation, ResourceType type, String name) {
        return new AclBinding(
                new ResourcePattern(type, name, PatternType.LITERAL),
                new AccessControlEntry("User:alice", "*", operation, AclPermissionType.ALLOW));
    }

    @Override
    public void close() {
        root.close();
        broker.close();
    }
}
