package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.FreePort;
import io.klamm.testkit.TestBroker;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** GSSAPI with a real KDC, for clients and between two brokers. */
class KerberosTest {
    private static final String REALM = "KLAMM.TEST";

    @TempDir
    Path folder;

    private final SimpleKdcServer kdc;

    KerberosTest() throws KrbException {
        kdc = new SimpleKdcServer();
    }

    @BeforeEach
    void startKdc() throws KrbException {
        kdc.setWorkDir(folder.toFile());
        kdc.setKdcRealm(REALM);
        kdc.setKdcHost("127.0.0.1");
        kdc.setAllowUdp(false);
        kdc.setKdcTcpPort(FreePort.take());
        kdc.init();
        kdc.start();
    }

    @AfterEach
    void stopKdc() throws KrbException {
        kdc.stop();
        System.clearProperty("java.security.krb5.conf");
    }

    @Test
    void ticketsForTheBrokersServiceLogIn() throws Exception {
        Map<String, String> settings = Guest.merged(
                Guest.TOKENS,
                Map.of(
                        "sasl.kerberos.service.name",
                        "kafka",
                        "sasl.kerberos.principal.to.local.rules",
                        "RULE:[2:$1-at-$2](alice.*)s/alice/ALICE/,DEFAULT",
                        "listeners",
                        "SASL_PLAINTEXT://localhost:0",
                        "security.inter.broker.protocol",
                        "SASL_PLAINTEXT",
                        "listener.name.sasl_plaintext.gssapi.sasl.jaas.config",
                        enrol("kafka/localhost")));
        String alice = enrol("alice/desk");
        enrol("mail/localhost");
        try (ExternalZooKeeper zooKeeper = ExternalZooKeeper.start();
                TestBroker first = start(1, settings, zooKeeper);
                TestBroker second = start(2, settings, zooKeeper)) {
            Guest door = Guest.at(second.port(), "SASL_PLAINTEXT")
                    .with(Map.of(
                            "bootstrap.servers", second.bootstrapServers(), "sasl.kerberos.service.name", "kafka"));
            Guest known = door.using("GSSAPI", alice);
            try (Admin admin = known.admin()) {
                Await.until(
                        "two brokers",
                        () -> admin.describeCluster().nodes().get().size() == 2);
                admin.createTopics(List.of(new NewTopic("copied", Map.of(0, List.of(first.id(), second.id())))))
                        .all()
                        .get();
            }

            assertThat(known.principal()).isEqualTo("User:ALICE-at-desk");
            known.assertRoundTrip("copied");
            known.with(Map.of("sasl.kerberos.service.name", "mail")).assertTurnedAway();
        }
    }

    private static TestBroker start(int id, Map<String, String> settings, ExternalZooKeeper zooKeeper) {
        return TestBroker.start(Guest.merged(
                settings,
                Map.of(
                        "broker.id",
                        Integer.toString(id),
                        "min.insync.replicas",
                        "2",
                        "zookeeper.connect",
                        zooKeeper.connectString())));
    }

    /** Gives the JAAS entry that logs in as the new principal. */
    private String enrol(String principal) throws KrbException {
        Path keytab = folder.resolve(principal.replace('/', '-') + ".keytab");
        kdc.createAndExportPrincipals(keytab.toFile(), principal + "@" + REALM);
        return "com.sun.security.auth.module.Krb5LoginModule required useKeyTab=true storeKey=true refreshKrb5Config=true keyTab=\""
                + keytab + "\" principal=\"" + principal + "@" + REALM + "\";";
    }
}
