package io.klamm.integration.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RunningCommand;
import io.klamm.integration.fixture.ToolRun;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZKUtil;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SASL, TLS and znode ACLs toward an operator's ZooKeeper. */
@Tag("matrix")
class SecuredExternalIT {
    private static final String NETTY = "org.apache.zookeeper.ClientCnxnSocketNetty";
    private static final String DIGEST = "org.apache.zookeeper.server.auth.DigestLoginModule required username=kafka";

    @TempDir
    static Path folder;

    private static SecuredZooKeeper zooKeeper;
    private static ZooKeeper anonymous;

    @BeforeAll
    static void startZooKeeper() throws Exception {
        zooKeeper = new SecuredZooKeeper(folder);
        anonymous = ExternalZooKeeper.connect(zooKeeper.plainAddress());
    }

    @AfterAll
    static void stopZooKeeper() throws Exception {
        try {
            anonymous.close();
        } finally {
            zooKeeper.close();
        }
    }

    private static Map<String, String> overTls(String host, String chroot) {
        return new HashMap<>(Map.of(
                "zookeeper.connect",
                host + ":" + zooKeeper.tlsPort() + chroot,
                "zookeeper.set.acl",
                "true",
                "zookeeper.clientCnxnSocket",
                NETTY,
                "zookeeper.ssl.client.enable",
                "true",
                "zookeeper.ssl.keystore.location",
                folder + "/broker.p12",
                "zookeeper.ssl.keystore.password",
                SecuredZooKeeper.STORE_PASSWORD,
                "zookeeper.ssl.truststore.location",
                folder + "/trusts-server.p12",
                "zookeeper.ssl.truststore.password",
                SecuredZooKeeper.STORE_PASSWORD));
    }

    @Test
    void aCertificateOwnsEveryZnode() throws Exception {
        try (TestBroker broker = TestBroker.start(overTls("127.0.0.1", "/tls"))) {
            assertThat(Probes.createTopic(broker, "orders")).isEqualTo(Errors.NONE);

            for (String path : List.of("/tls/klamm", "/tls/brokers", "/tls/cluster", "/tls/controller")) {
                for (String znode : ZKUtil.listSubTreeBFS(anonymous, path)) {
                    assertOwned(znode, "x509");
                }
            }
            assertOwned("/tls", "x509");
            assertThat(anonymous.getACL("/tls/consumers", null)).isEqualTo(ZooDefs.Ids.OPEN_ACL_UNSAFE);
            for (String secret : List.of("/config/users", "/config/brokers", "/delegation_token")) {
                assertThatThrownBy(() -> anonymous.getChildren("/tls" + secret, false))
                        .isInstanceOf(KeeperException.NoAuthException.class);
            }
            assertThat(System.getProperties().stringPropertyNames()).noneMatch(name -> name.contains("zookeeper.ssl"));
        }
    }

    @Test
    void aToolWithTheCertificateWritesZnodesAsGuardedAsTheBrokers() throws Exception {
        Map<String, String> settings = overTls("127.0.0.1", "/tool");
        try (TestBroker broker = TestBroker.start(settings)) {
            settings.remove("zookeeper.set.acl");
            Path file = Files.write(
                    folder.resolve("tool.properties"),
                    settings.entrySet().stream().map(Object::toString).toList());
            Object[] create = {"--create", "--topic", "t", "--replica-assignment", broker.id()};

            assertThat(ToolRun.of("kafka-topics", "--zookeeper", zooKeeper.plainAddress() + "/tool")
                            .and(create)
                            .failure())
                    .containsPattern("NoAuth|InvalidACL");
            ToolRun.of("kafka-topics", "--zookeeper", settings.get("zookeeper.connect"), "--zk-tls-config-file", file)
                    .and(create)
                    .output();

            assertOwned("/tool/brokers/topics/t", "x509");
        }
    }

    @Test
    void theHostNameIsCheckedUnlessThatIsTurnedOff() throws Exception {
        Map<String, String> settings = overTls("localhost", "/unchecked");
        settings.remove("zookeeper.clientCnxnSocket");
        settings.put("zookeeper.ssl.endpoint.identification.algorithm", "");
        try (TestBroker broker = TestBroker.start(settings)) {
            assertThat(anonymous.exists("/unchecked/brokers/ids/" + broker.id(), false))
                    .isNotNull();
        }

        settings.remove("zookeeper.ssl.endpoint.identification.algorithm");
        assertRefused(settings, "was not reached");
    }

    @ParameterizedTest
    @CsvSource({
        "zookeeper.ssl.keystore.location, FOLDER/server.p12, the zookeeper.ssl keys",
        "zookeeper.ssl.truststore.location, FOLDER/trusts-broker.p12, the zookeeper.ssl keys",
        "zookeeper.ssl.protocol, TLSv1.3, the zookeeper.ssl keys",
        "zookeeper.ssl.cipher.suites, TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, the zookeeper.ssl keys",
        "zookeeper.ssl.cipher.suites, ROT13, zookeeper.ssl.cipher.suites has ROT13",
        "zookeeper.ssl.enabled.protocols, TLSv9, zookeeper.ssl.enabled.protocols has TLSv9",
        "zookeeper.ssl.keystore.password, wrong, no usable TLS set-up",
        "zookeeper.ssl.keystore.type, NONSUCH, no usable TLS set-up",
        "zookeeper.ssl.truststore.type, NONSUCH, no usable TLS set-up",
        "zookeeper.ssl.truststore.password, wrong, no usable TLS set-up",
        "zookeeper.ssl.truststore.location, FOLDER/missing.p12, missing.p12",
        "zookeeper.clientCnxnSocket, org.apache.zookeeper.ClientCnxnSocketNIO, needs zookeeper.clientCnxnSocket",
        "zookeeper.clientCnxnSocket, any.Class, it must be",
        "zookeeper.ssl.client.enable, false, has no identity"
    })
    void aBadTlsSettingStopsTheBoot(String key, String value, String message) {
        Map<String, String> settings = overTls("127.0.0.1", "/refused");
        settings.put(key, value.replace("FOLDER", folder.toString()));

        assertRefused(settings, message);
    }

    @Test
    void revocationChecksRefuseACertificateThatNamesNoPlaceToAsk() throws Exception {
        // In a process, since these keys switch the checks on for the whole JVM.
        for (String check : List.of("crl", "ocsp")) {
            Map<String, String> settings = overTls("127.0.0.1", "/refused");
            settings.putAll(Map.of(
                    "zookeeper.ssl." + check + ".enable",
                    "true",
                    "zookeeper.connection.timeout.ms",
                    "120000",
                    "listeners",
                    "PLAINTEXT://127.0.0.1:0",
                    "log.dirs",
                    folder.resolve(check).toString()));
            Path file = Files.write(
                    folder.resolve(check + ".properties"),
                    settings.entrySet().stream().map(Object::toString).toList());
            try (RunningCommand broker =
                    Distribution.shared().script("kafka-server-start.sh", file).start()) {
                broker.awaitOutput(
                        check.equals("crl")
                                ? "Could not determine revocation status"
                                : "Certificate does not specify OCSP responder");
            }
        }
    }

    @Test
    void theClientSectionLogsInAndOwnsTheZnodes() throws Exception {
        Map<String, String> settings =
                Map.of("zookeeper.connect", zooKeeper.plainAddress() + "/sasl", "zookeeper.set.acl", "true");
        try (BrokerProcess broker =
                BrokerProcess.start(settings, jaas(DIGEST + " password=\"" + SecuredZooKeeper.SASL_PASSWORD + "\""))) {
            assertOwned("/sasl/brokers/ids/0", "sasl");
            assertThat(broker.stop().out()).doesNotContain(SecuredZooKeeper.SASL_PASSWORD);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ClientCnxnSocketNIO, " + DIGEST + " password=wrong",
        "ClientCnxnSocketNetty, com.sun.security.auth.module.Krb5LoginModule required doNotPrompt=true useKeyTab=true"
                + " keyTab=missing principal=\"kafka@KLAMM.TEST\""
    })
    void aFailedLoginStopsTheBootBeforeAnyWrite(String socket, String login) throws Exception {
        Path file = Files.write(
                folder.resolve("server.properties"),
                List.of(
                        "listeners=PLAINTEXT://127.0.0.1:0",
                        "log.dirs=" + folder.resolve("logs"),
                        "zookeeper.clientCnxnSocket=org.apache.zookeeper." + socket,
                        "zookeeper.connect=" + zooKeeper.plainAddress() + "/refused"));

        Command.Result result = Distribution.shared()
                .script("kafka-server-start.sh", file)
                .env(jaas(login))
                .run();

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.out() + result.err()).contains("SASL login to ZooKeeper", "JAAS file's Client section");
        assertThat(anonymous.exists("/refused", false)).isNull();
    }

    /** The guard reaches into ZooKeeper's classes, which only a process has on the module path. */
    @Test
    void theEmbeddedOneIsGuardedBesideAJaasFileForAnother() throws Exception {
        int port = FreePort.take();
        Map<String, String> settings =
                Map.of("klamm.zookeeper.port", Integer.toString(port), "delegation.token.secret.key", "tokens");
        try (BrokerProcess broker = BrokerProcess.start(settings, jaas(DIGEST + " password=unused"))) {
            Outsider.showing(folder.resolve("broker.p12"), SecuredZooKeeper.STORE_PASSWORD)
                    .assertRefusedAt(port);
            assertThat(broker.running().process().isAlive()).isTrue();
        }
    }

    private static Map<String, String> jaas(String login) throws IOException {
        Path file = Files.writeString(folder.resolve("broker.jaas"), "Client { " + login + "; };");
        return Map.of("KAFKA_OPTS", "-Djava.security.auth.login.config=" + file);
    }

    private static void assertRefused(Map<String, String> settings, String message) {
        settings.put("zookeeper.connection.timeout.ms", "400");
        assertThatThrownBy(() -> TestBroker.start(settings).close()).hasMessageContaining(message);
    }

    private static void assertOwned(String path, String scheme) throws Exception {
        Id owner = new Id(scheme, scheme.equals("sasl") ? "kafka" : "CN=broker");
        assertThat(anonymous.getACL(path, null))
                .as(path)
                .containsExactly(
                        new ACL(ZooDefs.Perms.ALL, owner), new ACL(ZooDefs.Perms.READ, ZooDefs.Ids.ANYONE_ID_UNSAFE));
    }
}
