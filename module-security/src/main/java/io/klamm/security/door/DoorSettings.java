package io.klamm.security.door;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.klamm.config.BrokerConfig;
import io.klamm.config.Listener;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/**
 * All that one listener's security is built from. It holds secrets.
 *
 * @param texts the broker's settings, under those for this listener, which have lost their prefix
 * @param own the names that are set for this listener alone
 * @param stores the time and size of each key store and trust store file, so that a new one makes these settings differ
 */
record DoorSettings(
        Listener listener, boolean betweenBrokers, Map<String, String> texts, Set<String> own, List<String> stores) {
    private static final List<String> STORE_KEYS =
            List.of(SslConfigs.SSL_KEYSTORE_LOCATION_CONFIG, SslConfigs.SSL_TRUSTSTORE_LOCATION_CONFIG);
    private static final Pattern GUARDING =
            Pattern.compile("([^.]+\\.)?(ssl|sasl|principal)\\..*|.*connections\\.max\\.reauth\\.ms");

    static DoorSettings of(Listener listener, BrokerConfig config) {
        Map<String, String> originals = config.originals();
        Map<String, String> own = below(originals, prefixOf(listener));
        Map<String, String> texts = new HashMap<>(originals);
        texts.putAll(own);
        List<String> stores = STORE_KEYS.stream()
                .map(texts::get)
                .filter(Objects::nonNull)
                .map(File::new)
                .map(file -> file.lastModified() + "/" + file.length())
                .toList();
        return new DoorSettings(
                listener,
                listener.name().equals(config.network().interBrokerListenerName()),
                texts,
                own.keySet(),
                stores);
    }

    /** What is set for this listener alone, or else {@code forAll}. */
    int number(String key, int forAll) {
        return own.contains(key) ? Integer.parseInt(requireNonNull(texts.get(key))) : forAll;
    }

    boolean usesTls() {
        return listener.protocol() == SecurityProtocol.SSL || listener.protocol() == SecurityProtocol.SASL_SSL;
    }

    boolean allowsNativeTls() {
        return Boolean.parseBoolean(
                texts.getOrDefault("klamm.ssl.native.enable", "true").strip());
    }

    boolean usesSasl() {
        return listener.protocol() == SecurityProtocol.SASL_PLAINTEXT
                || listener.protocol() == SecurityProtocol.SASL_SSL;
    }

    /** Compares what guards a door, and a plug-in's {@code ownKeys}. */
    boolean hasSameTexts(DoorSettings other, Set<String> ownKeys) {
        Predicate<String> counts = GUARDING.asMatchPredicate().or(ownKeys::contains);
        return Maps.filterKeys(texts, counts::test).equals(Maps.filterKeys(other.texts, counts::test));
    }

    /** Whether {@code name} is one of {@code keys}, for this listener. */
    boolean isOneOf(String name, Set<String> keys) {
        return keys.stream().anyMatch(key -> name.equals(prefixOf(listener) + key));
    }

    /** Whether one of {@code names} tells where this listener's stores are. */
    boolean isStoreAmong(Set<String> names) {
        return STORE_KEYS.stream().anyMatch(key -> names.contains(key) || names.contains(prefixOf(listener) + key));
    }

    /** With the types and defaults that the classes of {@code kafka-clients} expect. */
    Map<String, Object> values() {
        return typed(texts);
    }

    /** Likewise, under what is set for this listener and {@code mechanism}. */
    Map<String, Object> values(String mechanism) {
        Map<String, String> forMechanism = new HashMap<>(texts);
        String prefix = ListenerName.saslMechanismPrefix(mechanism);
        // Kafka takes these only for one mechanism, and a file that sets them for all relies on that.
        forMechanism
                .keySet()
                .removeAll(Set.of(
                        SaslConfigs.SASL_JAAS_CONFIG,
                        SaslConfigs.SASL_LOGIN_CLASS,
                        SaslConfigs.SASL_LOGIN_CALLBACK_HANDLER_CLASS,
                        BrokerSecurityConfigs.SASL_SERVER_CALLBACK_HANDLER_CLASS_CONFIG));
        forMechanism.putAll(below(texts, prefix));
        Map<String, Object> values = typed(forMechanism);
        for (String key : List.of(
                SaslConfigs.SASL_JAAS_CONFIG,
                SaslConfigs.SASL_LOGIN_CLASS,
                SaslConfigs.SASL_LOGIN_CALLBACK_HANDLER_CLASS)) {
            values.put(prefix + key, values.get(key));
        }
        values.remove(SaslConfigs.SASL_JAAS_CONFIG);
        return values;
    }

    private static Map<String, Object> typed(Map<String, String> texts) {
        Map<String, Object> values = new HashMap<>(texts);
        values.putAll(BrokerSecurityConfigs.CONFIG_DEF.parse(texts));
        return values;
    }

    private static String prefixOf(Listener listener) {
        return ListenerName.normalised(listener.name()).configPrefix();
    }

    private static Map<String, String> below(Map<String, String> texts, String prefix) {
        Map<String, String> stripped = new HashMap<>();
        texts.forEach((name, text) -> {
            if (name.startsWith(prefix)) {
                stripped.put(name.substring(prefix.length()), text);
            }
        });
        return stripped;
    }

    /** Leaves out the texts. */
    @Override
    public String toString() {
        return "the settings of listener " + listener.name();
    }
}
