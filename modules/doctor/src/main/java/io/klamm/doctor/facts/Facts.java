package io.klamm.doctor.facts;

import com.google.common.collect.SetMultimap;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * All that the rules judge.
 * @param maxLag the age from which an unread record is overdue
 *
 * @param unreachable why each broker that this client could not reach was so
 * @param topicConfigs only the keys that the rules need
 * @param adding for each partition that is being reassigned, the replicas that it gains; nothing if that is unknown
 * @param gaps why some of a subject is missing from the above
 */
public record Facts(
        long wallMs,
        Duration maxLag,
        Layout layout,
        Map<Integer, Greeting> greetings,
        Map<Integer, Unanswered> unreachable,
        Map<TopicPartition, Candidates> candidates,
        List<LogDir> logDirs,
        Map<Integer, Map<String, Configs.Value>> brokerConfigs,
        Map<String, Map<String, Configs.Value>> topicConfigs,
        Optional<Map<TopicPartition, List<Integer>>> adding,
        List<Group> groups,
        List<Backlog> backlogs,
        List<StrayTransaction> strays,
        SetMultimap<Subject, String> gaps) {
    public static final String MIN_ISR = "min.insync.replicas";
    public static final List<String> THROTTLE_LISTS =
            List.of("leader.replication.throttled.replicas", "follower.replication.throttled.replicas");

    /** What is asked for separately, and so may be missing separately. */
    public enum Subject {
        GREETINGS,
        TOPICS,
        LOG_DIRS,
        BROKER_CONFIGS,
        TOPIC_CONFIGS,
        REASSIGNMENTS,
        GROUPS,
        BACKLOGS,
        TRANSACTIONS
    }

    /**
     * Asks for all of it, in the wire's present round.
     *
     * @throws Unanswered if no bootstrap server answers
     */
    public static Facts gather(Wire wire, long wallMs, Duration maxLag) {
        return new Gathering(wire, Layout.read(wire)).all(wallMs, maxLag);
    }

    /** What the first broker that has shown its settings has for this key. */
    public Optional<String> brokerSetting(String key) {
        return brokerConfigs.values().stream()
                .flatMap(config -> Stream.ofNullable(config.get(key)))
                .flatMap(value -> Stream.ofNullable(value.value()))
                .findFirst();
    }

    /** Whether ACLs may hide something. It is assumed where the settings are hidden. */
    public boolean mayHaveAuthorizer() {
        return brokerConfigs.isEmpty()
                || !brokerSetting("authorizer.class.name").orElse("").isEmpty();
    }
}
