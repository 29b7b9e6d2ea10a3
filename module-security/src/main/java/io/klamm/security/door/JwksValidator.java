package io.klamm.security.door;

import static java.util.Objects.requireNonNull;

import java.net.URL;
import java.util.List;
import java.util.Map;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.oauthbearer.BrokerJwtValidator;
import org.apache.kafka.common.security.oauthbearer.DefaultJwtValidator;
import org.apache.kafka.common.security.oauthbearer.JwtValidator;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.internals.secured.CloseableVerificationKeyResolver;
import org.apache.kafka.common.security.oauthbearer.internals.secured.ConfigurationUtils;
import org.apache.kafka.common.security.oauthbearer.internals.secured.JaasOptionsUtils;
import org.apache.kafka.common.security.oauthbearer.internals.secured.JwksFileVerificationKeyResolver;
import org.apache.kafka.common.security.oauthbearer.internals.secured.RefreshingHttpsJwks;
import org.apache.kafka.common.security.oauthbearer.internals.secured.RefreshingHttpsJwksVerificationKeyResolver;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.jose4j.http.Get;
import org.jose4j.jwk.HttpsJwks;
import org.jspecify.annotations.Nullable;

/**
 * Kafka's validator of signed tokens, over keys that it owns. Left alone, that validator takes them from a cache of the
 * whole JVM, whose threads are never ended and keep the JVM from exiting. Any thread may call it once it is configured.
 */
public final class JwksValidator implements JwtValidator {
    private @Nullable CloseableVerificationKeyResolver keys;
    private @Nullable JwtValidator validator;

    /** For Kafka's callback handlers, which make it by name. */
    public JwksValidator() {}

    /** Has those handlers use this class, unless {@code values} name no keys, or a validator that is not Kafka's. */
    static void substituteIn(Map<String, Object> values) {
        Object chosen = values.get(SaslConfigs.SASL_OAUTHBEARER_JWT_VALIDATOR_CLASS);
        if (values.get(SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_URL) != null
                && (chosen == null || chosen == DefaultJwtValidator.class || chosen == BrokerJwtValidator.class)) {
            values.put(SaslConfigs.SASL_OAUTHBEARER_JWT_VALIDATOR_CLASS, JwksValidator.class);
        }
    }

    @Override
    public void configure(Map<String, ?> values, String mechanism, List<AppConfigurationEntry> jaas) {
        keys = resolverFor(new ConfigurationUtils(values, mechanism), new JaasOptionsUtils(mechanism, jaas));
        try {
            validator = new DefaultJwtValidator(keys);
            validator.configure(values, mechanism, jaas);
            keys.configure(values, mechanism, jaas);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static CloseableVerificationKeyResolver resolverFor(ConfigurationUtils settings, JaasOptionsUtils options) {
        URL url = settings.validateUrl(SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_URL);
        if (url.getProtocol().equalsIgnoreCase("file")) {
            return new JwksFileVerificationKeyResolver();
        }
        long refreshMs = settings.validateLong(SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_REFRESH_MS, true, 0L);
        HttpsJwks source = new HttpsJwks(url.toString());
        source.setDefaultCacheDuration(refreshMs);
        if (options.shouldCreateSSLSocketFactory(url)) {
            Get overOwnTls = new Get();
            overOwnTls.setSslSocketFactory(options.createSSLSocketFactory());
            source.setSimpleHttpGet(overOwnTls);
        }
        return new RefreshingHttpsJwksVerificationKeyResolver(new RefreshingHttpsJwks(
                Time.SYSTEM,
                source,
                refreshMs,
                settings.validateLong(SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_RETRY_BACKOFF_MS),
                settings.validateLong(SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_RETRY_BACKOFF_MAX_MS)));
    }

    @Override
    public OAuthBearerToken validate(String token) {
        return requireNonNull(validator, "It is configured").validate(token);
    }

    @Override
    public void close() {
        Utils.closeQuietly(validator, "The validator of tokens");
        Utils.closeQuietly(keys, "The reader of signing keys");
    }
}
