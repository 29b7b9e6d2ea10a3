package io.klamm.security.door;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import io.klamm.core.lifecycle.BootException;
import io.klamm.security.scram.ScramCallbacks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.login.LoginException;
import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;
import org.apache.kafka.common.security.auth.AuthenticationContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.KafkaPrincipalBuilder;
import org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder;
import org.apache.kafka.common.security.kerberos.KerberosShortNamer;
import org.apache.kafka.common.security.ssl.SslPrincipalMapper;
import org.jspecify.annotations.Nullable;

/** What one listener's door is made of under one set of settings. It is immutable. */
record Locks(
        DoorSettings settings,
        @Nullable Tls tls,
        Map<String, Mechanism> mechanisms,
        Function<AuthenticationContext, KafkaPrincipal> principals) {
    /** It may block, and throws {@link BootException}. */
    static Locks of(DoorSettings settings, ScramCallbacks.Factory scram) {
        Tls tls = null;
        Map<String, Mechanism> mechanisms = new LinkedHashMap<>();
        String part = "settings";
        try {
            Map<String, Object> values = settings.values();
            part = "TLS";

            tls = settings.usesTls() ? new Tls(settings) : null;
            for (String name : settings.usesSasl()
                    ? texts(values, BrokerSecurityConfigs.SASL_ENABLED_MECHANISMS_CONFIG)
                    : List.<String>of()) {
                part = "SASL mechanism " + name;
                mechanisms.put(
                        name,
                        OAuthSettings.withUrlsAllowed(
                                settings.values(name), () -> new Mechanism(name, settings, scram)));
            }
            part = "principals";
            return new Locks(
                    settings,
                    tls,
                    mechanisms,
                    principalsOf(values, mechanisms.values().stream().anyMatch(Mechanism::isKerberos)));
        } catch (LoginException | RuntimeException | LinkageError e) {
            new Locks(settings, tls, mechanisms, context -> KafkaPrincipal.ANONYMOUS).close();
            throw refusal(settings, part, e);
        }
    }

    static BootException refusal(DoorSettings settings, String part, Throwable cause) {
        String causes = Throwables.getCausalChain(cause).stream()
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                // A login module's unchecked exception comes with its whole stack trace as the message.
                .map(message -> message.replaceFirst("(?s)\\R\\tat .*", ""))
                .distinct()
                .collect(joining(": "));
        return new BootException("Listener " + settings.listener().name() + " cannot use its " + part + ": "
                + CharMatcher.anyOf(". \n").trimTrailingFrom(causes) + ".");
    }

    private static Function<AuthenticationContext, KafkaPrincipal> principalsOf(
            Map<String, Object> values, boolean kerberos) {
        if (values.get(BrokerSecurityConfigs.PRINCIPAL_BUILDER_CLASS_CONFIG) instanceof Class<?> chosen
                && chosen != DefaultKafkaPrincipalBuilder.class) {
            return new OwnPrincipals(chosen.asSubclass(KafkaPrincipalBuilder.class), values);
        }
        KerberosShortNamer namer = kerberos
                ? KerberosShortNamer.fromUnparsedRules(
                        defaultRealm(),
                        texts(values, BrokerSecurityConfigs.SASL_KERBEROS_PRINCIPAL_TO_LOCAL_RULES_CONFIG))
                : null;
        return new DefaultKafkaPrincipalBuilder(namer, SslPrincipalMapper.fromRules((String)
                values.get(BrokerSecurityConfigs.SSL_PRINCIPAL_MAPPING_RULES_CONFIG)))::build;
    }

    private static String defaultRealm() {
        try {
            return new KerberosPrincipal("any").getRealm();
        } catch (IllegalArgumentException noDefaultRealm) {
            return "";
        }
    }

    private static List<String> texts(Map<String, Object> values, String key) {
        return ((List<?>) requireNonNull(values.get(key)))
                .stream().map(String::valueOf).toList();
    }

    void close() {
        mechanisms.values().forEach(Mechanism::close);
        if (tls != null) {
            tls.close();
        }
    }

    /** Those that an {@code SslEngineFactory} follows at run time, without the listener's prefix. */
    Set<String> reconfigurableKeys() {
        return tls == null ? Set.of() : tls.reconfigurableKeys();
    }
}
