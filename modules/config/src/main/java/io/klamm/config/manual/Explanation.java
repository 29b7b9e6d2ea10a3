package io.klamm.config.manual;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.layer.DeclaredTopics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Describes a key in every scope that knows it. */
public final class Explanation {
    private Explanation() {}

    /** Nothing for an unknown key. */
    public static Optional<String> of(String name) {
        List<String> parts = new ArrayList<>();
        Keys.setBy(name).ifPresent(key -> parts.add(declared("broker key", key)));
        declaredIn(Keys.TOPIC, name, "topic key").ifPresent(parts::add);
        DeclaredTopics.topicKeyOf(name).ifPresent(key -> parts.add(declared("topic key", key)));
        declaredIn(Keys.THROTTLE, name, "broker key, at run time only").ifPresent(parts::add);
        declaredIn(Keys.CLIENT, name, "user, client or address key").ifPresent(parts::add);
        if (Keys.FOREIGN_BROKER.contains(name) || Keys.FOREIGN_TOPIC.contains(name)) {
            parts.add(name + "\n  A key of Kafka's for a feature that Klamm does not have, so it has no effect.\n");
        }
        if (name.equals("klamm.topics") || (name.startsWith(DeclaredTopics.PREFIX) && parts.isEmpty())) {
            parts.add(
                    "klamm.topics.<topic>\n  Declares a topic, with partitions, replication-factor and config.<topic key>."
                            + " A missing one is created; one that differs is reported, and never changed.\n");
        }
        ofClient(ProducerConfig.configDef(), name, "producer key").ifPresent(parts::add);
        ofClient(ConsumerConfig.configDef(), name, "consumer key").ifPresent(parts::add);
        return parts.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", parts));
    }

    private static Optional<String> declaredIn(Map<String, ConfigKey<?>> keys, String name, String scope) {
        return Optional.ofNullable(keys.get(name)).map(key -> declared(scope, key));
    }

    private static String declared(String scope, ConfigKey<?> key) {
        return "%s (%s)\n  %s\n  Type:    %s\n  Default: %s\n  Changes: %s\n"
                .formatted(
                        key.name(),
                        scope,
                        KeyFacts.meaning(key),
                        KeyFacts.type(key),
                        KeyFacts.defaultOf(key),
                        KeyFacts.changes(key))
                .replace("`", "");
    }

    private static Optional<String> ofClient(ConfigDef definitions, String name, String scope) {
        return Optional.ofNullable(definitions.configKeys().get(name))
                .map(key -> "%s (%s; it belongs in the client's settings)\n  %s\n  Type:    %s\n  Default: %s\n"
                        .formatted(
                                name,
                                scope,
                                String.valueOf(key.documentation)
                                        .replaceAll("</?code>", "")
                                        .replaceAll("(</?[a-z]+[^>]*>|\\s)+", " ")
                                        .trim(),
                                key.type.name().toLowerCase(Locale.ROOT),
                                key.hasDefault() && key.defaultValue != null
                                        ? ConfigDef.convertToString(key.defaultValue, key.type)
                                        : "unset"));
    }
}
