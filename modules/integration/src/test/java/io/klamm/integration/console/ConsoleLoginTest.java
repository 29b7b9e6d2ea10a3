package io.klamm.integration.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Clients;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.security.token.delegation.DelegationToken;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The console of a broker with authentication and an authorizer. */
class ConsoleLoginTest {
    private static final String SCRAM = "SCRAM-SHA-256";

    private static GuardedBroker guarded;

    private final Tab tab = new Tab(guarded.broker);

    @BeforeAll
    static void start() throws Exception {
        guarded = new GuardedBroker();
    }

    @AfterAll
    static void stop() {
        guarded.close();
    }

    @Test
    void nothingIsShownBeforeALoginOrAfterALogout() throws Exception {
        assertThat(tab.data("session"))
                .hasToString("{\"admitted\":false,\"user\":null,\"mechanisms\":[\"SCRAM-SHA-256\",\"PLAIN\"]}");
        for (String view : List.of(
                "pulse", "findings", "brokers", "topics", "partitions", "records", "groups", "group", "config")) {
            assertThat(tab.outcome(view)).isEqualTo("401 Log in first.");
        }

        assertThat(tab.logIn("PLAIN", "root", "root")
                        .headers()
                        .firstValue("Set-Cookie")
                        .orElseThrow())
                .endsWith("; Path=/console/; HttpOnly; SameSite=Strict");
        assertThat(tab.data("topics").findValuesAsText("name")).contains("hidden");
        assertThat(tab.data("findings").get("unchecked")).isEmpty();

        tab.send("DELETE", "/console/api/session", "");
        assertThat(tab.outcome("topics")).startsWith("401");
    }

    @Test
    void aUserSeesWhatHerAclsAllowAndNoMore() throws Exception {
        try (Admin admin = new Clients(guarded.broker.bootstrapServers()).admin()) {
            for (String group : List.of("hers", "hidden")) {
                admin.alterConsumerGroupOffsets(
                                group,
                                Map.of(
                                        new TopicPartition("hers", 0),
                                        new OffsetAndMetadata(0),
                                        new TopicPartition("hidden", 0),
                                        new OffsetAndMetadata(0)))
                        .all()
                        .get();
            }
        }
        tab.logIn(SCRAM, "alice", GuardedBroker.PASSWORD);

        assertThat(tab.data("topics").findValuesAsText("name")).containsExactly("hers", "locked");
        assertThat(tab.data("groups").findValuesAsText("id")).containsExactly("hers");
        assertThat(tab.data("pulse").get("traffic")).isEmpty();
        for (String view : List.of(
                "pulse",
                "findings",
                "brokers",
                "topics",
                "groups",
                "group?id=hers",
                "records?topic=hers&partition=0")) {
            assertThat(tab.outcome(view))
                    .startsWith("200")
                    .doesNotContain("hidden", guarded.broker.logDir().toString(), "CN=broker");
        }
        for (String view : List.of(
                "partitions?topic=hidden",
                "records?topic=locked&partition=0",
                "config?topic=hers",
                "config?broker=" + guarded.broker.id())) {
            assertThat(tab.outcome(view)).startsWith("403 This user may not see");
        }
        assertThat(tab.outcome("group?id=hidden")).startsWith("404");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Cookie", "Klamm-Console-Key"})
    void eachOfASessionsTwoSecretsIsNeeded(String header) throws Exception {
        tab.headers.put("Origin", "https://localhost");
        assertThat(tab.logIn("PLAIN", "root", "root")
                        .headers()
                        .firstValue("Set-Cookie")
                        .orElseThrow())
                .endsWith("; Secure");

        tab.headers.put(header, "other");

        assertThat(tab.outcome("topics")).startsWith("401");
    }

    @Test
    void wrongPasswordsAreSlowedForThatUserAlone() throws Exception {
        for (int i = 0; i < 3; i++) {
            assertThat(tab.logIn("PLAIN", "guessed", "wrong").body()).isEqualTo("The name or the password is wrong.\n");
        }

        assertThat(tab.logIn("PLAIN", "guessed", "right").statusCode()).isEqualTo(429);
        assertThat(tab.logIn("PLAIN", "root", "root").statusCode()).isEqualTo(200);
        guarded.broker.advanceClock(Duration.ofSeconds(1));
        assertThat(tab.logIn("PLAIN", "guessed", "wrong").statusCode()).isEqualTo(401);
        assertThat(tab.logIn("PLAIN", "guessed", "right").body()).endsWith("Try again in 2 s.\n");
        guarded.broker.advanceClock(Duration.ofSeconds(2));
        assertThat(tab.logIn("PLAIN", "guessed", "right").statusCode()).isEqualTo(200);
    }

    @Test
    void aFaultyLoginIsRefusedBeforeItIsTried() throws Exception {
        assertThat(List.of(
                        tab.logIn("GSSAPI", "root", "root"),
                        tab.logIn("PLAIN", "root\0root", "root"),
                        tab.logIn("PLAIN", "root", ""),
                        tab.logIn("PLAIN", "root", "root", "token=on"),
                        tab.send("POST", "/console/api/session", "user=%zz")))
                .extracting(HttpResponse::statusCode)
                .containsOnly(400);
    }

    @Test
    void aDelegationTokenLogsItsOwnerIn() throws Exception {
        DelegationToken token =
                guarded.root.createDelegationToken().delegationToken().get();

        tab.logIn(SCRAM, token.tokenInfo().tokenId(), token.hmacAsBase64String(), "token=on");

        assertThat(tab.data("topics").findValuesAsText("name")).contains("hidden");
    }

    @Test
    void aSessionEndsWithItsPasswordWhenIdleAndWhenItsUserHasTooMany() throws Exception {
        guarded.setPassword("bob", "old");
        tab.logIn(SCRAM, "bob", "old");
        assertThat(tab.outcome("topics")).startsWith("200");
        guarded.setPassword("bob", "new");
        guarded.broker.advanceClock(Duration.ofSeconds(30));
        assertThat(tab.outcome("topics")).startsWith("401");
        assertThat(tab.data("session").get("admitted").asBoolean()).isFalse();

        assertThat(tab.logIn(SCRAM, "bob", "new").statusCode()).isEqualTo(200);
        guarded.broker.advanceClock(Duration.ofMinutes(30));
        assertThat(tab.outcome("topics")).startsWith("401");

        tab.logIn("PLAIN", "root", "root");
        for (int others = 0; others < 8; others++) {
            assertThat(new Tab(guarded.broker).logIn("PLAIN", "root", "root").statusCode())
                    .isEqualTo(200);
        }
        assertThat(tab.outcome("topics")).startsWith("401");
    }
}
