package io.klamm.security.door;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;

/** Lets the OAuth classes of {@code kafka-clients} 4 work with a file that was written for Kafka 3. */
final class OAuthSettings {
    /** The making of something that reads those URLs. */
    interface Configuring<T> {
        T run() throws LoginException;
    }

    private OAuthSettings() {}

    /**
     * Those classes take only the URLs that a system property lists when they are configured. A broker's own settings
     * are trusted, so they are listed for that long.
     */
    static <T> T withUrlsAllowed(Map<String, Object> values, Configuring<T> configuring) throws LoginException {
        List<String> urls = Stream.of(
                        SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_URL, SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL)
                .map(values::get)
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .toList();
        if (urls.isEmpty()) {
            return configuring.run();
        }
        String property = BrokerSecurityConfigs.ALLOWED_SASL_OAUTHBEARER_URLS_CONFIG;
        synchronized (OAuthSettings.class) {
            String own = System.getProperty(property);
            System.setProperty(property, (own == null ? "" : own + ",") + String.join(",", urls));
            try {
                return configuring.run();
            } finally {
                if (own == null) {
                    System.clearProperty(property);
                } else {
                    System.setProperty(property, own);
                }
            }
        }
    }

    /**
     * Those classes demand an issuer and an audience, or leave to check them. Kafka 3 without them takes any issuer,
     * and only tokens that name no audience.
     *
     * @return whether the caller has to refuse a token that {@link #namesAudience}
     */
    static boolean waiveUnsetClaims(Map<String, Object> values) {
        if (values.get(SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_URL) == null) {
            return false;
        }
        values.put(
                SaslConfigs.SASL_OAUTHBEARER_ALLOW_UNVERIFIED_ISSUER,
                values.get(SaslConfigs.SASL_OAUTHBEARER_EXPECTED_ISSUER) == null);
        boolean anyAudience = !(values.get(SaslConfigs.SASL_OAUTHBEARER_EXPECTED_AUDIENCE) instanceof List<?> expected)
                || expected.isEmpty();
        values.put(SaslConfigs.SASL_OAUTHBEARER_ALLOW_UNVERIFIED_AUDIENCE, anyAudience);
        return anyAudience;
    }

    /** For a token that is already verified. One that is no JWT, which a custom handler may take, names none. */
    static boolean namesAudience(OAuthBearerToken token) {
        try {
            return new JwtConsumerBuilder()
                    .setSkipAllValidators()
                    .setDisableRequireSignature()
                    .setSkipSignatureVerification()
                    .build()
                    .processToClaims(token.value())
                    .hasClaim("aud");
        } catch (InvalidJwtException notAJwt) {
            return false;
        }
    }
}
