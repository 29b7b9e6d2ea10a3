package io.klamm.integration.doctor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.klamm.doctor.rules.Finding;
import io.klamm.doctor.rules.Report;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.security.Authority;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults of addresses, certificates and disks, and checks that cannot be made. Each has a listener of one broker. */
class ListenerFindingsTest {
    private static final Authority AUTHORITY = new Authority();
    private static final Map<String, Integer> PORTS =
            Maps.toMap(List.of("PLAINTEXT", "CLOSED", "SILENT", "ASTRAY", "SOON", "OVER"), name -> FreePort.take());
    private static final int CLOSED_PORT = FreePort.take();

    private static ServerSocket silent;
    private static TestBroker guarded;
    private static TestBroker broker;

    @TempDir
    private static Path folder;

    @BeforeAll
    static void start() throws Exception {
        silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        guarded = TestBroker.start(Map.of("authorizer.class.name", "kafka.security.authorizer.AclAuthorizer"));
        Map<String, Integer> advertised = new HashMap<>(PORTS);
        advertised.putAll(Map.of("CLOSED", CLOSED_PORT, "SILENT", silent.getLocalPort(), "ASTRAY", guarded.port()));
        Map<String, String> settings = new HashMap<>(Map.of(
                "listeners",
                listed(PORTS),
                "advertised.listeners",
                listed(advertised),
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,CLOSED:PLAINTEXT,SILENT:PLAINTEXT,ASTRAY:PLAINTEXT,SOON:SSL,OVER:SSL",
                "log.dirs",
                folder.resolve("a") + "," + folder.resolve("b")));
        AUTHORITY
                .issue("CN=soon", Duration.ofHours(250))
                .inline()
                .forEach((key, text) -> settings.put("listener.name.soon." + key, text));
        AUTHORITY
                .issue("CN=over", Duration.ofDays(-1))
                .inline()
                .forEach((key, text) -> settings.put("listener.name.over." + key, text));
        broker = TestBroker.start(settings);
    }

    private static String listed(Map<String, Integer> ports) {
        return PORTS.keySet().stream()
                .map(name -> name + "://127.0.0.1:" + ports.get(name))
                .collect(joining(","));
    }

    private static String at(String listener) {
        return "127.0.0.1:" + PORTS.get(listener);
    }

    @AfterAll
    static void stop() throws IOException {
        broker.close();
        guarded.close();
        silent.close();
    }

    @Test
    void aClosedAdvertisedPortIsNamedAndWhatItHidesIsNotPassed() throws Exception {
        Finding finding = Checkup.await(
                at("CLOSED"), "addresses", "advertises 127.0.0.1:" + CLOSED_PORT + ", which this client cannot reach");

        assertThat(finding.why()).contains("The connection was refused");
        assertThat(finding.remedy()).contains("advertised.listeners");
        assertThat(Checkup.of(at("CLOSED")).report().unchecked())
                .flatExtracting(Report.Gap::checks)
                .contains("disks", "settings", "lag", "certificates");
    }

    @Test
    void anAdvertisedAddressThatNeverAnswersDoesNotHoldTheDoctorUp() {
        Await.untilAsserted(
                () -> assertThat(Checkup.of(at("SILENT"), "--timeout", "2").findings("addresses"))
                        .singleElement()
                        .extracting(Finding::why)
                        .asString()
                        .contains("It was silent for 666 ms"));
    }

    @Test
    void anAdvertisedAddressOfAnotherClusterIsNoticed() {
        assertThat(Checkup.await(at("ASTRAY"), "addresses", "where another cluster answers")
                        .severity())
                .isEqualTo(Finding.Severity.CRITICAL);
    }

    @Test
    void certificatesAreJudgedOnListenersThatTheDoctorDoesNotUse() throws Exception {
        assertThat(Checkup.of(at("PLAINTEXT")).findings("certificates"))
                .extracting(finding -> finding.severity() + " " + finding.what().replaceAll(" on broker \\d+", ""))
                .containsExactly(
                        "CRITICAL The certificate \"CN=over\" of listener OVER has expired",
                        "WARNING The certificate \"CN=soon\" of listener SOON expires in 10 days");
    }

    @Test
    void aBootstrapAddressThatCannotBeUsedEndsInOneSentence() throws Exception {
        Path trust = Files.writeString(folder.resolve("root.pem"), AUTHORITY.rootPem());
        String settings = Files.writeString(
                        folder.resolve("tls.properties"),
                        "security.protocol=SSL\nssl.truststore.type=PEM\nssl.truststore.location=" + trust)
                .toString();
        assertThat(Checkup.of(at("SOON"), "--command-config", settings).report().passed())
                .contains("addresses");

        Checkup expired = Checkup.of(at("OVER"), "--command-config", settings);
        assertThat(expired.exitCode()).isEqualTo(1);
        assertThat(expired.err()).hasLineCount(1).contains(at("OVER"), "its certificate has expired");
        assertThat(Checkup.of(at("SOON")).err()).hasLineCount(1).contains(at("SOON"), "another security protocol");
    }

    @Test
    void aFailedLogDirIsNamedAsTheCauseOfItsOfflinePartition() throws Exception {
        new Clients(at("PLAINTEXT")).createTopic("spread", 2, Map.of());
        Files.move(folder.resolve("b"), folder.resolve("away"));
        Files.createFile(folder.resolve("b"));

        Checkup.await(at("PLAINTEXT"), "disks", folder.resolve("b") + " of broker " + broker.id() + " has failed");

        assertThat(Checkup.await(at("PLAINTEXT"), "offline", "1 partition is offline: spread-")
                        .why())
                .contains("a log dir of broker");
    }

    @Test
    void whatAUserMayNotSeeIsSaidToBeUncheckedAndHasAnExitCodeOfItsOwn() throws Exception {
        Checkup checkup = Checkup.of(guarded.bootstrapServers());

        assertThat(checkup.exitCode()).isEqualTo(3);
        assertThat(checkup.report().findings()).isEmpty();
        assertThat(checkup.report().passed()).containsExactly("addresses");
        assertThat(Checkup.inWords(guarded.bootstrapServers()).out())
                .contains(
                        "NOT CHECKED [disks, throttles, certificates]\n  Why: This user lacks Describe on the cluster.")
                .endsWith("Nothing is wrong in what could be checked.\n");
    }
}
