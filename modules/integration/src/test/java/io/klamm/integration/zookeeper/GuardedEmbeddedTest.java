package io.klamm.integration.zookeeper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.Tree;
import io.klamm.integration.fixture.VoterPorts;
import io.klamm.metadata.session.SuppliedTls;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.protocol.Errors;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a broker with security configured, the embedded ZooKeeper admits only the cluster's brokers. */
class GuardedEmbeddedTest {
    private static final String SECRET_KEY = "klamm.zookeeper.secret";
    private static final String SECRET = "what-the-three-voters-share";
    private static final String AUTHORIZER = "kafka.security.authorizer.AclAuthorizer";

    private final List<Integer> ports =
            IntStream.range(0, 3).mapToObj(id -> VoterPorts.take()).toList();
    private final Queue<TestBroker> brokers = new ConcurrentLinkedQueue<>();

    @AfterEach
    void noPortOutlivesTheBrokers() {
        brokers.forEach(TestBroker::close);
        assertThat(ports).allMatch(VoterPorts::areFree);
    }

    private TestBroker start(Map<String, String> settings) {
        TestBroker broker = TestBroker.start(settings);
        brokers.add(broker);
        return broker;
    }

    private TestBroker member(int id, int voters, Map<String, String> more) {
        Map<String, String> settings = new HashMap<>(more);
        settings.put("node.id", Integer.toString(id));
        settings.put(
                "controller.quorum.voters",
                IntStream.range(0, voters)
                        .mapToObj(voter -> voter + "@127.0.0.1:" + ports.get(voter))
                        .collect(Collectors.joining(",")));
        return start(settings);
    }

    @Test
    void aSingleNodeShutsOthersOutWhileSecurityIsOn() throws Exception {
        TestBroker broker = start(Map.of());
        assertThat(Probes.createTopic(broker, "earlier")).isEqualTo(Errors.NONE);
        assertThatThrownBy(() -> addSaslListener(broker)).hasMessageContaining(SECRET_KEY);

        broker.restart(Map.of("authorizer.class.name", AUTHORIZER));

        assertShutOut(broker.zooKeeperConnect(), new ZKClientConfig());
        assertShutOut(broker.zooKeeperConnect(), SuppliedTls.amongBrokers(new Outsider().context()));
        try (Tree tree = new Tree(broker)) {
            assertThat(tree.children("/brokers/topics")).contains("earlier");
        }

        broker.restart(Map.of("authorizer.class.name", ""));

        try (Tree tree = new Tree(broker.zooKeeperConnect())) {
            assertThat(tree.children("/brokers/topics")).contains("earlier");
        }
    }

    @Test
    void twoSingleNodesDoNotTrustEachOther() throws Exception {
        TestBroker first = start(Map.of("delegation.token.secret.key", "tokens"));
        TestBroker second = start(Map.of("delegation.token.secret.key", "tokens"));

        assertShutOut(
                first.zooKeeperConnect(),
                SuppliedTls.amongBrokers(second.zooKeeperTls().orElseThrow()));
    }

    @Test
    void votersAdmitOnlyThoseWithTheSecretOnEveryPort() throws Exception {
        try (LogCapture log = LogCapture.of("ROOT")) {
            List<FutureTask<TestBroker>> boots = IntStream.range(0, 3)
                    .mapToObj(id -> new FutureTask<>(() -> member(id, 3, Map.of(SECRET_KEY, SECRET))))
                    .toList();
            boots.forEach(boot -> new Thread(boot).start());
            List<TestBroker> voters = new ArrayList<>();
            for (FutureTask<TestBroker> boot : boots) {
                voters.add(boot.get());
            }
            TestBroker joiner = member(9, 3, Map.of(SECRET_KEY, SECRET));

            // Only the ensemble's leader has its quorum port open.
            int leader = IntStream.range(0, 3)
                    .filter(id -> isOpen(ports.get(id) + VoterPorts.STEP))
                    .findFirst()
                    .orElseThrow();
            for (int step = 0; step < 3; step++) {
                new Outsider().assertRefusedAt(ports.get(leader) + step * VoterPorts.STEP);
            }
            assertShutOut(voters.get(0).zooKeeperConnect(), new ZKClientConfig());
            Map<String, String> other =
                    Map.of(SECRET_KEY, "that-of-another-cluster", "zookeeper.connection.timeout.ms", "500");
            assertThatThrownBy(() -> member(10, 3, other)).hasMessageContaining(SECRET_KEY);

            voters.get(leader).stop();

            Await.untilAsserted(() ->
                    assertThat(Probes.createTopic(joiner, "later")).isIn(Errors.NONE, Errors.TOPIC_ALREADY_EXISTS));
            assertThat(log.messages()).isNotEmpty().noneMatch(line -> line.contains(SECRET));
            assertNoFileHoldsTheSecret(voters.get(leader).logDir());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0, 3, authorizer.class.name, " + AUTHORIZER,
        "9, 3, delegation.token.secret.key, tokens",
        "0, 1, listener.security.protocol.map, PLAINTEXT:SSL",
        "0, 1, zookeeper.set.acl, true",
        "0, 3, klamm.zookeeper.secret, short"
    })
    void aSecuredMemberWithoutAGoodSecretDoesNotBoot(int id, int voters, String key, String value) {
        assertThatThrownBy(() -> member(id, voters, Map.of(key, value))).hasMessageContaining(SECRET_KEY);
    }

    private static void addSaslListener(TestBroker broker) throws Exception {
        String listeners = "PLAINTEXT://" + broker.bootstrapServers() + ",SASL_PLAINTEXT://127.0.0.1:0";
        AlterConfigOp change = new AlterConfigOp(new ConfigEntry("listeners", listeners), AlterConfigOp.OpType.SET);
        ConfigResource resource = new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(broker.id()));
        try (Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            admin.incrementalAlterConfigs(Map.of(resource, List.of(change)))
                    .all()
                    .get();
        }
    }

    private static void assertShutOut(String connectString, ZKClientConfig settings) throws Exception {
        ZooKeeper client = new ZooKeeper(connectString, 30_000, event -> {}, settings);
        try {
            assertThatThrownBy(() -> client.getChildren("/brokers/topics", false))
                    .isInstanceOf(KeeperException.ConnectionLossException.class);
            assertThat(client.getSessionId()).isZero();
        } finally {
            client.close();
        }
    }

    private static boolean isOpen(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }

    private static void assertNoFileHoldsTheSecret(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve(".zookeeper"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1).contains(SECRET))
                        .as("the secret is in %s", file)
                        .isFalse();
            }
        }
    }
}
