package io.klamm.integration.security;

import static io.klamm.integration.security.Guest.merged;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.testkit.TestBroker;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A follower proves who it is. Only that principal may replicate, so a write to both brokers shows that it did. */
class BetweenBrokersTest {
    private static final Authority AUTHORITY = new Authority();

    @ParameterizedTest
    @CsvSource({"SSL, PLAIN", "SASL_SSL, PLAIN", "SASL_PLAINTEXT, OAUTHBEARER"})
    void aFollowerLogsInAndCopies(String protocol, String mechanism) throws Exception {
        Map<String, String> settings = merged(
                AUTHORITY.issue("CN=broker").inline(),
                AUTHORITY.trusted(),
                Map.of(
                        "listeners", "CLIENT://127.0.0.1:0,PEER://127.0.0.1:0",
                        "listener.security.protocol.map", "CLIENT:PLAINTEXT,PEER:" + protocol,
                        "inter.broker.listener.name", "PEER",
                        "min.insync.replicas", "2",
                        "authorizer.class.name", "kafka.security.authorizer.AclAuthorizer",
                        "super.users", "User:ANONYMOUS;User:broker;User:CN=broker"),
                Map.of(
                        "ssl.client.auth",
                        "required",
                        "sasl.enabled.mechanisms",
                        mechanism,
                        "sasl.mechanism.inter.broker.protocol",
                        mechanism,
                        "listener.name.peer.plain.sasl.jaas.config",
                        Guest.plainJaas("username=broker password=secret user_broker=secret"),
                        "listener.name.peer.oauthbearer.sasl.jaas.config",
                        "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub=broker;"));
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
                TestBroker first = TestBroker.start(
                        merged(settings, Map.of("broker.id", "1", "zookeeper.connect", zooKeeper.connectString())));
                TestBroker second = TestBroker.start(
                        merged(settings, Map.of("broker.id", "2", "zookeeper.connect", zooKeeper.connectString())))) {
            Clients clients = new Clients(second.bootstrapServers());
            try (Admin admin = clients.admin();
                    Producer<String, String> producer = clients.producer(Map.of("acks", "all"))) {
                admin.createTopics(List.of(new NewTopic("copied", Map.of(0, List.of(first.id(), second.id())))))
                        .all()
                        .get();

                assertThat(producer.send(new ProducerRecord<>("copied", "v".repeat(500_000)))
                                .get()
                                .offset())
                        .isZero();
                assertThat(second.logDir().resolve("copied-0/00000000000000000000.log"))
                        .hasSameBinaryContentAs(first.logDir().resolve("copied-0/00000000000000000000.log"));
            }
        }
    }
}
