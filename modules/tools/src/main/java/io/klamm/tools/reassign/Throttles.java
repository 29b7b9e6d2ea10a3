package io.klamm.tools.reassign;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.klamm.config.ThrottleNames;
import io.klamm.metadata.Assignment;
import io.klamm.tools.configs.Configs;
import io.klamm.tools.configs.Entity;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;

/** Sets and removes the limits on a reassignment's copying. Only live brokers get a rate. */
record Throttles(Configs configs, Set<Integer> liveBrokers) {
    /**
     * The old replicas are throttled as leaders, and the new ones as followers. The lists come before the rates, which
     * the controller takes away while no topic has a list.
     */
    void limit(Map<TopicPartition, Assignment> moves, long bytesPerSecond) throws Exception {
        for (String topic : topicsOf(moves)) {
            configs.alter(
                    Entity.topic(topic),
                    Map.of(
                            ThrottleNames.LEADER_REPLICAS,
                            listOf(topic, moves, Assignment::origin),
                            ThrottleNames.FOLLOWER_REPLICAS,
                            listOf(topic, moves, Assignment::adding)),
                    Set.of(ThrottleNames.ENDS_WITH_MOVE));
        }
        Set<Integer> involved = moves.values().stream()
                .flatMap(move -> move.replicas().stream())
                .collect(toSet());
        set(involved, Maps.toMap(ThrottleNames.RATES, key -> Long.toString(bytesPerSecond)));
    }

    private static String listOf(
            String topic, Map<TopicPartition, Assignment> moves, Function<Assignment, List<Integer>> side) {
        return moves.entrySet().stream()
                .filter(move -> move.getKey().topic().equals(topic))
                .flatMap(move -> side.apply(move.getValue()).stream()
                        .map(id -> move.getKey().partition() + ":" + id))
                .sorted()
                .collect(joining(","));
    }

    private static Set<String> topicsOf(Map<TopicPartition, Assignment> moves) {
        return moves.keySet().stream().map(TopicPartition::topic).collect(toSet());
    }

    /** Has the controller remove what {@link #limit} has set, once these moves, which have begun, are over. */
    void endWith(Map<TopicPartition, Assignment> moves) throws Exception {
        for (String topic : topicsOf(moves)) {
            configs.alter(Entity.topic(topic), Map.of(ThrottleNames.ENDS_WITH_MOVE, "true"), Set.of());
        }
    }

    void limitLogDirs(Set<Integer> brokers, long bytesPerSecond) throws Exception {
        set(brokers, Map.of(ThrottleNames.LOG_DIR_RATE, Long.toString(bytesPerSecond)));
    }

    private void set(Set<Integer> brokers, Map<String, String> rates) throws Exception {
        for (int id : Sets.intersection(brokers, liveBrokers)) {
            configs.alter(Entity.broker(id), rates, Set.of());
        }
    }

    /** From these topics, and from every live broker. */
    void remove(Set<String> topics) throws Exception {
        for (int id : liveBrokers) {
            removeFrom(Entity.broker(id), Sets.union(ThrottleNames.RATES, Set.of(ThrottleNames.LOG_DIR_RATE)));
        }
        for (String topic : topics) {
            removeFrom(Entity.topic(topic), ThrottleNames.OF_TOPIC);
        }
    }

    private void removeFrom(Entity entity, Set<String> keys) throws Exception {
        Set<String> present = configs.describe(entity, false).stream()
                .flatMap(each -> each.settings().stream())
                .map(Configs.Setting::name)
                .filter(keys::contains)
                .collect(toSet());
        if (!present.isEmpty()) {
            configs.alter(entity, Map.of(), present);
        }
    }
}
