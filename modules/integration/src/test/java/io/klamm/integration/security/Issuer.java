package io.klamm.integration.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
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

/**
 * An OAuth issuer on loopback. Paths that begin with {@code /keys} give its JWKS, and those that begin with
 * {@code /token} a token for the client id that asks.
 */
public final class Issuer implements AutoCloseable {
    static final String MODULE = "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required";
    static final long TOKEN_LIFE_SECONDS = 1_600;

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

    /** When each token that it hands out begins. */
    final Instant issuedAt = Instant.ofEpochSecond(Instant.now().getEpochSecond());

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, AtomicInteger> failuresLeft = new ConcurrentHashMap<>();
    private volatile RsaJsonWebKey key = newKey();

    public Issuer() throws IOException {
        server.createContext("/keys", exchange -> answer(exchange, keys()));
        server.createContext(
                "/token", exchange -> answer(exchange, "{\"access_token\":\"" + tokenFor(exchange) + "\"}"));
        server.start();
    }

    public String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    /** The next requests for that path get status 500. */
    void fail(String path, int times) {
        failuresLeft.put(path, new AtomicInteger(times));
    }

    String keys() {
        return new JsonWebKeySet(key).toJson();
    }

    void replaceKey() {
        key = newKey();
    }

    /** A client's settings. */
    static Map<String, String> presenting(String token) {
        return Map.of(
                "sasl.mechanism",
                "OAUTHBEARER",
                "sasl.jaas.config",
                MODULE + " token=\"" + token + "\";",
                "sasl.login.callback.handler.class",
                GivenToken.class.getName());
    }

    /** A token for alice, unless {@code change} makes it another. */
    String signed(Consumer<JwtClaims> change) {
        return signed(key, change);
    }

    static String signed(RsaJsonWebKey with, Consumer<JwtClaims> change) {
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
        try {
            return signature.getCompactSerialization();
        } catch (JoseException e) {
            throw new IllegalStateException(e);
        }
    }

    static RsaJsonWebKey newKey() {
        try {
            RsaJsonWebKey made = RsaJwkGenerator.generateJwk(2048);
            made.setKeyId("the-key");
            return made;
        } catch (JoseException e) {
            throw new IllegalStateException(e);
        }
    }

    private String tokenFor(HttpExchange exchange) {
        String login = new String(
                Base64.getDecoder()
                        .decode(exchange.getRequestHeaders()
                                .getFirst("Authorization")
                                .substring("Basic ".length())),
                UTF_8);
        return signed(claims -> {
            claims.setSubject(login.substring(0, login.indexOf(':')));
            claims.setIssuedAt(NumericDate.fromSeconds(issuedAt.getEpochSecond()));
            claims.setExpirationTime(NumericDate.fromSeconds(issuedAt.getEpochSecond() + TOKEN_LIFE_SECONDS));
        });
    }

    private void answer(HttpExchange exchange, String json) throws IOException {
        AtomicInteger failures = failuresLeft.get(exchange.getRequestURI().getPath());
        byte[] body = json.getBytes(UTF_8);
        exchange.sendResponseHeaders(failures != null && failures.getAndDecrement() > 0 ? 500 : 200, body.length);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
