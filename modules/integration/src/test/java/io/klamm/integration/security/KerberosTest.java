package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.testkit.TestBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** GSSAPI with a real KDC, for clients and between two brokers. */
class KerberosTest {

    @TempDir
    Path folder;

    private Kdc kdc;

    @BeforeEach
    void startKdc() throws KrbException {
        kdc = new Kdc(folder);
    }

    @AfterEach
    void stopKdc() throws KrbException {
        kdc.close();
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
                        kdc.enrol("kafka/localhost")));
        String alice = kdc.enrol("alice/desk");
        kdc.enrol("mail/localhost");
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

    /** With the default of any of these keys, the second renewal would be minutes or hours away. */
    @Test
    void aCachedTicketIsRenewedByTheGivenCommandAsOftenAsItIsSet() throws Exception {
        Path calls = folder.resolve("calls");
        Path kinit = Files.writeString(folder.resolve("kinit"), "#!/bin/sh\necho \"$@\" >> '" + calls + "'\n");
        assertThat(kinit.toFile().setExecutable(true)).isTrue();
        try (TestBroker broker = TestBroker.start(Map.of(
                "listeners", "PLAINTEXT://127.0.0.1:0,SASL_PLAINTEXT://localhost:0",
                "sasl.kerberos.service.name", "kafka",
                "sasl.kerberos.kinit.cmd", kinit.toString(),
                "sasl.kerberos.ticket.renew.window.factor", "0.0",
                "sasl.kerberos.ticket.renew.jitter", "0.0",
                "sasl.kerberos.min.time.before.relogin", "50",
                "listener.name.sasl_plaintext.gssapi.sasl.jaas.config",
                        kdc.enrolWithCachedTicket("kafka/localhost")))) {
            Await.untilAsserted(() -> assertThat(Files.readAllLines(calls)).startsWith("-R", "-R", "-R"));
            assertThat(broker.isRunning()).isTrue();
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
}
