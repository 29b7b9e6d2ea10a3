package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.testkit.TestBroker;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.security.auth.AuthenticationContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SaslAuthenticationContext;
import org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.NumericDate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each key that tunes OAUTHBEARER takes effect, for the tokens of clients and for the broker's own. */
class OAuthSettingsTest {
    private static final String JAAS = "oauthbearer.sasl.jaas.config";

    /** Each try to read the keys makes up to four requests. */
    private static final int TWO_TRIES = 8;

    private static Issuer issuer;
    private static Issuer rotating;
    private static LogCapture log;
    private static TestBroker broker;

    /** Names a client after the scope of its token. */
    public static final class ByScope extends DefaultKafkaPrincipalBuilder {
        public ByScope() {
            super(null, null);
        }

        @Override
        public KafkaPrincipal build(AuthenticationContext context) {
            OAuthBearerToken token = (OAuthBearerToken)
                    ((SaslAuthenticationContext) context).server().getNegotiatedProperty("OAUTHBEARER.token");
            return new KafkaPrincipal("User", String.join("+", token.scope()));
        }
    }

    @BeforeAll
    static void start() throws Exception {
        issuer = new Issuer();
        rotating = new Issuer();
        log = LogCapture.withInfo("org.apache.kafka.common.security.oauthbearer");
        issuer.fail("/token-late", 2);
        broker = listeners()
                .with("usual", validating(Map.of()))
                .with("skew", validating(Map.of("sasl.oauthbearer.clock.skew.seconds", "900")))
                .with("claims", validating(Map.of("sasl.oauthbearer.sub.claim.name", "email")))
                .with(
                        "scope",
                        validating(Map.of(
                                "sasl.oauthbearer.scope.claim.name",
                                "roles",
                                "principal.builder.class",
                                ByScope.class.getName())))
                .with(
                        "refresh",
                        validating(Map.of(
                                "sasl.oauthbearer.jwks.endpoint.url", rotating.url("/keys"),
                                "sasl.oauthbearer.jwks.endpoint.refresh.ms", "100",
                                "sasl.oauthbearer.jwks.endpoint.retry.backoff.ms", "7",
                                "sasl.oauthbearer.jwks.endpoint.retry.backoff.max.ms", "60000")))
                .with(
                        "impatient",
                        validating(Map.of(
                                "sasl.oauthbearer.jwks.endpoint.url", rotating.url("/keys-down"),
                                "sasl.oauthbearer.jwks.endpoint.refresh.ms", "100",
                                "sasl.oauthbearer.jwks.endpoint.retry.backoff.ms", "1",
                                "sasl.oauthbearer.jwks.endpoint.retry.backoff.max.ms", "20")))
                .with(
                        "retry",
                        loggingIn("retry", issuer.url("/token-late"), Map.of("sasl.login.retry.backoff.ms", "13")))
                .with("half", refreshing("half", 0, 0))
                .with("buffer", refreshing("buffer", 0, 1_300))
                .with("period", refreshing("period", 900, 0))
                .start();
    }

    @AfterAll
    static void stop() {
        broker.close();
        log.close();
        issuer.close();
        rotating.close();
    }

    @Test
    void theClockSkewAdmitsATokenThatIsEarly() throws Exception {
        Consumer<JwtClaims> early = claims ->
                claims.setNotBefore(NumericDate.fromSeconds(Instant.now().getEpochSecond() + 600));
        bearer("skew", issuer.signed(early)).assertAdmitted();
        bearer("usual", issuer.signed(early)).assertTurnedAway();
    }

    @ParameterizedTest
    @CsvSource({"usual, User:alice", "claims, User:alice@shop", "scope, User:buyer"})
    void theNamedClaimsAreRead(String listener, String principal) throws Exception {
        String token = issuer.signed(claims -> {
            claims.setClaim("email", "alice@shop");
            claims.setClaim("scope", "usual");
            claims.setClaim("roles", "buyer");
        });
        assertThat(bearer(listener, token).principal()).isEqualTo(principal);
    }

    @Test
    void aReplacedKeyIsReadAgainThroughFailures() throws Exception {
        String old = rotating.signed(claims -> {});
        bearer("refresh", old).assertAdmitted();

        rotating.fail("/keys", TWO_TRIES);
        rotating.replaceKey();

        Await.untilAsserted(
                () -> bearer("refresh", rotating.signed(claims -> {})).assertAdmitted());
        bearer("refresh", old).assertTurnedAway();
        awaitLogged("sleeping 7 ms");
        awaitLogged("sleeping 14 ms");
    }

    /** Within the default limit, a third try would get through. */
    @Test
    void aRefreshOfTheKeysGivesUpAtItsLimit() {
        rotating.fail("/keys-down", TWO_TRIES);
        awaitLogged("/keys-down encountered an error");
    }

    @Test
    void theBrokersOwnLoginGivesUpAtItsLimit() {
        issuer.fail("/token-down", 3);
        ManyListeners giving = listeners()
                .with(
                        "giving",
                        loggingIn(
                                "giving",
                                issuer.url("/token-down"),
                                Map.of("sasl.login.retry.backoff.ms", "20", "sasl.login.retry.backoff.max.ms", "20")));
        assertThatThrownBy(() -> giving.start().close())
                .hasMessageContaining("Listener GIVING cannot use its SASL mechanism OAUTHBEARER");
    }

    @Test
    void theBrokersOwnLoginIsTriedAgainAfterItsBackoff() {
        awaitLogged("sleeping 13 ms");
        awaitLogged("sleeping 26 ms");
    }

    @Test
    void theBrokersOwnTokenIsReplacedWhenTheRefreshKeysSay() {
        awaitLogged("half]: Expiring credential re-login sleeping until: " + dateOf(Issuer.TOKEN_LIFE_SECONDS / 2));
        awaitLogged(
                "buffer]: Expiring credential re-login sleeping until: " + dateOf(Issuer.TOKEN_LIFE_SECONDS - 1_300));
        awaitLogged("900 seconds");
    }

    /** Without the limits, each boot would wait for minutes. A socket that accepts nobody takes a few connections. */
    @ParameterizedTest
    @CsvSource({"read, Read timed out", "connect, Connect timed out"})
    void aSilentIssuerStopsTheBootAtItsTimeout(String phase, String cause) throws Exception {
        List<Socket> backlog = new ArrayList<>();
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (int i = 0; i < 2 && phase.equals("connect"); i++) {
                backlog.add(new Socket(silent.getInetAddress(), silent.getLocalPort()));
            }
            Map<String, String> limits = Map.of(
                    "sasl.login." + phase + ".timeout.ms",
                    "50",
                    "sasl.login.retry.backoff.ms",
                    "10",
                    "sasl.login.retry.backoff.max.ms",
                    "10");
            ManyListeners waiting = listeners()
                    .with(
                            "waiting",
                            loggingIn("waiting", "http://127.0.0.1:" + silent.getLocalPort() + "/token", limits));

            assertThatThrownBy(() -> waiting.start().close()).hasMessageContaining("Listener WAITING");
            assertThat(log.failures()).anyMatch(failure -> failure.contains(cause));
        } finally {
            for (Socket socket : backlog) {
                socket.close();
            }
        }
    }

    @Test
    void keysComeFromAFileToo(@TempDir Path folder) throws Exception {
        Path keys = Files.writeString(folder.resolve("keys.json"), issuer.keys());
        try (TestBroker own = listeners()
                .with(
                        "filed",
                        validating(Map.of(
                                "sasl.oauthbearer.jwks.endpoint.url",
                                keys.toUri().toString())))
                .start()) {
            Guest door = Guest.at(own.port("filed"), "SASL_PLAINTEXT");
            door.with(Issuer.presenting(issuer.signed(claims -> {}))).assertAdmitted();
            door.with(Issuer.presenting(rotating.signed(claims -> {}))).assertTurnedAway();
        }
    }

    private static ManyListeners listeners() {
        return new ManyListeners(
                "SASL_PLAINTEXT",
                Guest.merged(
                        Guest.TOKENS,
                        Map.of(
                                "sasl.enabled.mechanisms", "OAUTHBEARER",
                                "connection.failed.authentication.delay.ms", "0",
                                "sasl.oauthbearer.expected.audience", "klamm",
                                "sasl.oauthbearer.jwks.endpoint.url", issuer.url("/keys"))));
    }

    private static Map<String, String> validating(Map<String, String> more) {
        return Guest.merged(Map.of(JAAS, Issuer.MODULE + ";"), more);
    }

    private static Map<String, String> loggingIn(String clientId, String url, Map<String, String> more) {
        return Guest.merged(
                Map.of(
                        JAAS,
                        Issuer.MODULE + " clientId=" + clientId + " clientSecret=secret;",
                        "oauthbearer.sasl.login.callback.handler.class",
                        OAuthBearerLoginCallbackHandler.class.getName(),
                        "sasl.oauthbearer.token.endpoint.url",
                        url),
                more);
    }

    private static Map<String, String> refreshing(String clientId, int minPeriodSeconds, int bufferSeconds) {
        return loggingIn(
                clientId,
                issuer.url("/token"),
                Map.of(
                        "sasl.login.refresh.window.factor",
                        "0.5",
                        "sasl.login.refresh.window.jitter",
                        "0.0",
                        "sasl.login.refresh.min.period.seconds",
                        Integer.toString(minPeriodSeconds),
                        "sasl.login.refresh.buffer.seconds",
                        Integer.toString(bufferSeconds)));
    }

    private static Guest bearer(String listener, String token) {
        return Guest.at(broker.port(listener), "SASL_PLAINTEXT").with(Issuer.presenting(token));
    }

    @SuppressWarnings("JavaUtilDate") // It is the form of the log.
    private static String dateOf(long secondsAfterIssue) {
        return Date.from(issuer.issuedAt.plusSeconds(secondsAfterIssue)).toString();
    }

    private static void awaitLogged(String text) {
        Await.untilAsserted(() -> assertThat(log.messages()).anyMatch(line -> line.contains(text)));
    }
}
