package io.klamm.doctor.rules;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.klamm.core.text.UserText;
import io.klamm.doctor.facts.Configs;
import io.klamm.doctor.facts.Facts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConfigEntry.ConfigSource;
import org.apache.kafka.common.TopicPartition;

/** Settings that differ between brokers, or that have outlived their use. */
final class SettingRules {
    /** Keys under which a client's request fares differently by which broker gets it. Others may suit each machine. */
    private static final Pattern SHARED = Pattern.compile(String.join(
            "|",
            "log\\.(retention\\.(ms|minutes|hours|bytes)|cleanup\\.policy|cleaner\\.(enable|.*\\.ms)|segment\\.bytes|roll\\..*|message\\..*)",
            "(offsets?|group|transaction|transactional|producer|auto|unclean|delegation|compression)\\..*",
            "message\\.max\\.bytes|min\\.insync\\.replicas|num\\.partitions|default\\.replication\\.factor|delete\\.topic\\.enable",
            "replica\\.(lag\\.time\\.max\\.ms|selector\\.class)|leader\\.imbalance\\..*|.*\\.policy\\.class\\.name",
            "authorizer\\.class\\.name|super\\.users|allow\\.everyone\\.if\\.no\\.acl\\.found"));

    private static final Pattern LOCAL = Pattern.compile(".*\\.(threads|buffer\\.size|reporter)");

    private static final List<String> THROTTLE_RATES =
            List.of("leader.replication.throttled.rate", "follower.replication.throttled.rate");

    private SettingRules() {}

    static void differences(Facts facts, Verdict verdict) {
        facts.brokerConfigs().values().stream()
                .flatMap(config -> config.keySet().stream())
                .filter(key ->
                        SHARED.matcher(key).matches() && !LOCAL.matcher(key).matches())
                .distinct()
                .forEach(key -> compare(key, facts, verdict));
    }

    /** A broker of another release may not know the key at all. */
    private static void compare(String key, Facts facts, Verdict verdict) {
        Map<String, List<Integer>> byValue = new TreeMap<>();
        List<String> commands = new ArrayList<>();
        facts.brokerConfigs().forEach((id, config) -> {
            Configs.Value value = config.get(key);
            if (value != null) {
                byValue.computeIfAbsent(
                                value.value() == null ? "unset" : UserText.quote(value.value()),
                                first -> new ArrayList<>())
                        .add(id);
                if (value.source() == ConfigSource.DYNAMIC_BROKER_CONFIG) {
                    commands.add(deletion(verdict, List.of(key), "brokers", "--entity-name", id));
                }
            }
        });
        if (byValue.size() > 1) {
            verdict.warn(
                    "The brokers differ in " + key,
                    byValue.entrySet().stream()
                                    .map(each -> each.getKey() + " on " + Words.brokers(each.getValue()))
                                    .collect(joining("; ", "It is ", ". "))
                            + "What clients get then depends on which broker leads or coordinates.",
                    commands.isEmpty()
                            ? "Give every broker's file the same value, and restart those that change."
                            : "Remove what is set for single brokers while they run, and give every broker's file the same value.",
                    commands.toArray(String[]::new));
        }
    }

    static void throttles(Facts facts, Verdict verdict) {
        if (facts.adding().isEmpty()) {
            return;
        }
        Set<String> moving = facts.adding().get().keySet().stream()
                .map(TopicPartition::topic)
                .collect(toSet());
        facts.topicConfigs().forEach((topic, config) -> {
            List<String> keys = setAt(ConfigSource.DYNAMIC_TOPIC_CONFIG, Facts.THROTTLE_LISTS, config);
            if (!keys.isEmpty() && !moving.contains(topic)) {
                forgotten(
                        verdict,
                        "Topic " + topic + " has throttled replicas",
                        deletion(verdict, keys, "topics", "--entity-name", topic));
            }
        });
        if (moving.isEmpty()) {
            rates(facts, verdict);
        }
    }

    private static void rates(Facts facts, Verdict verdict) {
        Set<Integer> throttled = new TreeSet<>();
        Set<String> commands = new LinkedHashSet<>();
        facts.brokerConfigs().forEach((id, config) -> {
            List<String> own = setAt(ConfigSource.DYNAMIC_BROKER_CONFIG, THROTTLE_RATES, config);
            List<String> shared = setAt(ConfigSource.DYNAMIC_DEFAULT_BROKER_CONFIG, THROTTLE_RATES, config);
            if (!own.isEmpty()) {
                throttled.add(id);
                commands.add(deletion(verdict, own, "brokers", "--entity-name", id));
            }
            if (!shared.isEmpty()) {
                throttled.add(id);
                commands.add(deletion(verdict, shared, "brokers", "--entity-default"));
            }
        });
        if (!throttled.isEmpty()) {
            forgotten(
                    verdict,
                    "A replication throttle is set on " + Words.brokers(throttled),
                    commands.toArray(String[]::new));
        }
    }

    private static void forgotten(Verdict verdict, String what, String... commands) {
        verdict.warn(
                what + ", but no reassignment needs that",
                "A throttle outlives the move that it was set for. It slows a replica that has to catch up after a failure.",
                "Remove it.",
                commands);
    }

    private static List<String> setAt(ConfigSource source, List<String> keys, Map<String, Configs.Value> config) {
        return keys.stream()
                .filter(key -> {
                    Configs.Value value = config.get(key);
                    return value != null && value.source() == source && !"".equals(value.value());
                })
                .toList();
    }

    private static String deletion(Verdict verdict, List<String> keys, String type, Object... entity) {
        return verdict.command(
                "kafka-configs",
                Stream.of(
                                List.of("--alter", "--entity-type", type),
                                List.of(entity),
                                List.of("--delete-config", String.join(",", keys)))
                        .flatMap(List::stream)
                        .toArray());
    }
}
