package io.klamm.integration.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.klamm.testkit.TestBroker;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.security.auth.callback.Callback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerTokenCallback;
import org.apache.kafka.common.security.oauthbearer.internals.secured.BasicOAuthBearerToken;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.NumericDate;
import org.jose4j.lang.JoseException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Signed tokens, with the keys of a JWKS server. */
class OAuthTest {
    private static final String MODULE = "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required";
    private static RsaJsonWebKey key;
    private static HttpServer keys;
    private static TestBroker broker;

    /** Has the client present the token of its JAAS entry without a look at it. */
    public static final class GivenToken implements AuthenticateCallbackHandler {
        private String token = "";

        @Override
        public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {
            token = (String) jaas.get(0).getOptions().get("token");
        }

        @Override
        public void handle(Callback[] callbacks) {
            if (callbacks[0] instanceof OAuthBearerTokenCallback callback) {
                callback.token(new BasicOAuthBearerToken(
                        token,
                        Set.of(),
                        System.currentTimeMillis() + Duration.ofHours(1).toMillis(),
                        "anyone",
                        null));
            }
        }

        @Override
        public void close() {}
    }

    @BeforeAll
    static void start() throws Exception {
        key = newKey();
        byte[] published = new JsonWebKeySet(key).toJson().getBytes(UTF_8);
        keys = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        keys.createContext("/keys", exchange -> {
            exchange.sendResponseHeaders(200, published.length);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(published);
            }
        });
        keys.start();
        Map<String, String> settings = new HashMap<>(Guest.TOKENS);
        settings.putAll(Map.of(
                "listeners", "PLAINTEXT://127.0.0.1:0,STRICT://127.0.0.1:0,LAX://127.0.0.1:0",
                "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,STRICT:SASL_PLAINTEXT,LAX:SASL_PLAINTEXT",
                "sasl.enabled.mechanisms", "OAUTHBEARER",
                "sasl.oauthbearer.jwks.endpoint.url",
                        "http://127.0.0.1:" + keys.getAddress().getPort() + "/keys",
                "listener.name.strict.oauthbearer.sasl.jaas.config", MODULE + ";",
                "listener.name.strict.sasl.oauthbearer.expected.audience", "klamm",
                "listener.name.strict.sasl.oauthbearer.expected.issuer", "the-issuer",
                "listener.name.lax.oauthbearer.sasl.jaas.config", MODULE + ";",
                "listener.name.lax.oauthbearer.sasl.server.callback.handler.class",
                        "org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler"));
        broker = TestBroker.start(settings);
    }

    @AfterAll
    static void stop() {
        keys.stop(0);
        broker.close();
    }

    @Test
    void aSignedTokenNamesItsSubject() throws Exception {
        assertThat(bearer("STRICT", signed(key, claims -> {})).principal()).isEqualTo("User:alice");
    }

    @Test
    void issuerAndAudienceNeedNotBeSetAsInKafkaThree() throws Exception {
        assertThat(bearer("LAX", signed(key, claims -> claims.unsetClaim("aud")))
                        .principal())
                .isEqualTo("User:alice");
        bearer("LAX", signed(newKey(), claims -> claims.unsetClaim("aud"))).assertTurnedAway();
        bearer("LAX", signed(key, claims -> {})).assertTurnedAway();
    }

    @Test
    void anyOtherTokenIsTurnedAway() throws Exception {
        bearer("STRICT", signed(newKey(), claims -> {})).assertTurnedAway();
        bearer("STRICT", signed(key, claims -> claims.setExpirationTime(NumericDate.fromSeconds(1_000_000))))
                .assertTurnedAway();
        bearer("STRICT", signed(key, claims -> claims.setAudience("another"))).assertTurnedAway();
        bearer("STRICT", signed(key, claims -> claims.setIssuer("another"))).assertTurnedAway();
        Guest.at(broker.port("LAX"), "SASL_PLAINTEXT")
                .using("OAUTHBEARER", MODULE + " unsecuredLoginStringClaim_sub=alice;")
                .assertTurnedAway();
    }

    private static Guest bearer(String listener, String token) {
        return Guest.at(broker.port(listener), "SASL_PLAINTEXT")
                .using("OAUTHBEARER", MODULE + " token=\"" + token + "\";")
                .with(Map.of("sasl.login.callback.handler.class", GivenToken.class.getName()));
    }

    private static RsaJsonWebKey newKey() throws JoseException {
        RsaJsonWebKey made = RsaJwkGenerator.generateJwk(2048);
        made.setKeyId("the-key");
        return made;
    }

    private static String signed(RsaJsonWebKey with, Consumer<JwtClaims> change) throws JoseException {
        JwtClaims claims = new JwtClaims();
        claims.setSubject("alice");
        claims.setIssuer("the-issuer");
        claims.setAudience("klamm");
        claims.setIssuedAtToNow();
        claims.setExpirationTimeMinutesInTheFuture(60);
        change.accept(claims);
        JsonWebSignature signature = new JsonWebSignature();
        signature.setPayload(claims.toJson());
        signature.setKey(with.getPrivateKey());
        signature.setKeyIdHeaderValue(with.getKeyId());
        signature.setAlgorithmHeaderValue("RS256");
        return signature.getCompactSerialization();
    }
}
