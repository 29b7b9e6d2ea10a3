package io.klamm.config;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import io.klamm.config.key.SaslKeys;
import io.klamm.config.key.SecurityKeys;
import io.klamm.config.layer.Assignment;
import io.klamm.config.layer.Settings;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.config.types.Password;

/**
 * Access, logins and delegation tokens. TLS and SASL take their settings as {@link BrokerConfig#originals}.
 *
 * @param authorizes whether there is an authorizer, be it the built-in one, a plug-in or a module's
 * @param superUsers each as {@code Type:name}
 */
public record SecurityConfig(
        boolean authorizes,
        boolean builtInAuthorizer,
        Set<String> superUsers,
        boolean allowEveryoneIfNoAclFound,
        int failedAuthenticationDelayMs,
        int saslMaxReceiveBytes,
        Tokens tokens) {
    /** Kafka's names for an authorizer that keeps its ACLs in the cluster. */
    static final Set<String> BUILT_IN_AUTHORIZERS = Set.of(
            "kafka.security.authorizer.AclAuthorizer",
            "kafka.security.auth.SimpleAclAuthorizer",
            "org.apache.kafka.metadata.authorizer.StandardAuthorizer");

    /** Without a secret there are no tokens. */
    public record Tokens(
            Optional<Password> secret, long expiryTimeMs, long maxLifetimeMs, long expiryCheckIntervalMs) {}

    static SecurityConfig from(Settings values, boolean moduleAuthorizes) {
        Optional<Password> secret = Stream.of(
                        SecurityKeys.DELEGATION_TOKEN_SECRET_KEY, SecurityKeys.DELEGATION_TOKEN_MASTER_KEY)
                .flatMap(key -> values.inForce(key.name()).flatMap(Assignment::plainText).stream())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .map(Password::new);
        String superUsers = values.inForce(SecurityKeys.SUPER_USERS.name())
                .flatMap(Assignment::plainText)
                .orElse("");
        return new SecurityConfig(
                moduleAuthorizes
                        || !values.get(SecurityKeys.AUTHORIZER_CLASS_NAME).isEmpty(),
                BUILT_IN_AUTHORIZERS.contains(values.get(SecurityKeys.AUTHORIZER_CLASS_NAME)),
                ImmutableSet.copyOf(
                        Splitter.on(';').trimResults().omitEmptyStrings().split(superUsers)),
                values.get(SecurityKeys.ALLOW_EVERYONE_IF_NO_ACL_FOUND),
                values.get(SecurityKeys.CONNECTION_FAILED_AUTHENTICATION_DELAY_MS),
                values.get(SaslKeys.SASL_SERVER_MAX_RECEIVE_SIZE),
                new Tokens(
                        secret,
                        values.get(SecurityKeys.DELEGATION_TOKEN_EXPIRY_TIME_MS),
                        values.get(SecurityKeys.DELEGATION_TOKEN_MAX_LIFETIME_MS),
                        values.get(SecurityKeys.DELEGATION_TOKEN_EXPIRY_CHECK_INTERVAL_MS)));
    }
}
