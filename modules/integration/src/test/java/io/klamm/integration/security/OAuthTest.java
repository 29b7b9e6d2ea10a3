package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.testkit.TestBroker;
import java.util.HashMap;
import java.util.Map;
import org.jose4j.jwt.NumericDate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Signed tokens, with the keys of a JWKS server. */
class OAuthTest {
    private static final String MODULE = Issuer.MODULE + ";";

    private static Issuer issuer;
    private static TestBroker broker;

    @BeforeAll
    static void start() throws Exception {
        issuer = new Issuer();
        Map<String, String> settings = new HashMap<>(Guest.TOKENS);
        settings.putAll(Map.of(
                "listeners", "PLAINTEXT://127.0.0.1:0,STRICT://127.0.0.1:0,LAX://127.0.0.1:0",
                "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,STRICT:SASL_PLAINTEXT,LAX:SASL_PLAINTEXT",
                "sasl.enabled.mechanisms", "OAUTHBEARER",
                "sasl.oauthbearer.jwks.endpoint.url", issuer.url("/keys"),
                "listener.name.strict.oauthbearer.sasl.jaas.config", MODULE,
                "listener.name.strict.sasl.oauthbearer.expected.audience", "klamm",
                "listener.name.strict.sasl.oauthbearer.expected.issuer", "the-issuer",
                "listener.name.lax.oauthbearer.sasl.jaas.config", MODULE,
                "listener.name.lax.oauthbearer.sasl.server.callback.handler.class",
                        "org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler"));
        broker = TestBroker.start(settings);
    }

    @AfterAll
    static void stop() {
        issuer.close();
        broker.close();
    }

    @Test
    void aSignedTokenNamesItsSubject() throws Exception {
        assertThat(bearer("STRICT", issuer.signed(claims -> {})).principal()).isEqualTo("User:alice");
    }

    @Test
    void issuerAndAudienceNeedNotBeSetAsInKafkaThree() throws Exception {
        assertThat(bearer("LAX", issuer.signed(claims -> claims.unsetClaim("aud")))
                        .principal())
                .isEqualTo("User:alice");
        bearer("LAX", Issuer.signed(Issuer.newKey(), claims -> claims.unsetClaim("aud")))
                .assertTurnedAway();
        bearer("LAX", issuer.signed(claims -> {})).assertTurnedAway();
    }

    @Test
    void anyOtherTokenIsTurnedAway() throws Exception {
        bearer("STRICT", Issuer.signed(Issuer.newKey(), claims -> {})).assertTurnedAway();
        bearer("STRICT", issuer.signed(claims -> claims.setExpirationTime(NumericDate.fromSeconds(1_000_000))))
                .assertTurnedAway();
        bearer("STRICT", issuer.signed(claims -> claims.setAudience("another"))).assertTurnedAway();
        bearer("STRICT", issuer.signed(claims -> claims.setIssuer("another"))).assertTurnedAway();
        Guest.at(broker.port("LAX"), "SASL_PLAINTEXT")
                .using("OAUTHBEARER", Issuer.MODULE + " unsecuredLoginStringClaim_sub=alice;")
                .assertTurnedAway();
    }

    private static Guest bearer(String listener, String token) {
        return Guest.at(broker.port(listener), "SASL_PLAINTEXT").with(Issuer.presenting(token));
    }
}
