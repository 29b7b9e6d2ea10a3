package io.klamm.doctor.facts;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import io.klamm.doctor.facts.Facts.Subject;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.ListPartitionReassignmentsRequestData;
import org.apache.kafka.common.message.ListPartitionReassignmentsResponseData;

/** One round of questions, in which a failure costs only its own subject. */
final class Gathering {
    private final SetMultimap<Subject, String> gaps = LinkedHashMultimap.create();
    private final Wire wire;
    private final Layout layout;

    Gathering(Wire wire, Layout layout) {
        this.wire = wire;
        this.layout = layout;
    }

    Facts all(long wallMs, Duration maxLag) {
        Map<Integer, Greeting> greetings = Greeting.read(wire, layout, failure -> {
            // An unreachable broker is a finding of its own.
            if (failure.kind() == Unanswered.Kind.FAILED) {
                gaps.put(Subject.GREETINGS, failure.why());
            }
        });
        Map<Integer, Unanswered> unreachable = new TreeMap<>();
        layout.brokers()
                .forEach((id, broker) -> wire.whyUnreachable(broker).ifPresent(why -> unreachable.put(id, why)));
        List<LogDir> logDirs =
                read(Subject.LOG_DIRS, List.of(), missed -> LogDir.read(wire, layout, greetings, missed));
        List<String> topicKeys = Lists.asList(Facts.MIN_ISR, Facts.THROTTLE_LISTS.toArray(String[]::new));
        List<Group> groups = read(Subject.GROUPS, List.of(), missed -> new Groups(wire, layout, missed).all());
        Facts facts = new Facts(
                wallMs,
                maxLag,
                layout,
                greetings,
                unreachable,
                read(Subject.TOPICS, Map.of(), missed -> Candidates.read(wire, layout)),
                logDirs,
                read(Subject.BROKER_CONFIGS, Map.of(), missed -> Configs.ofBrokers(wire, layout, missed)),
                read(Subject.TOPIC_CONFIGS, Map.of(), missed -> Configs.ofTopics(wire, topicKeys, missed)),
                read(Subject.REASSIGNMENTS, Optional.empty(), missed -> Optional.of(reassignments(greetings))),
                groups,
                read(
                        Subject.BACKLOGS,
                        List.of(),
                        missed -> Backlog.read(
                                new Offsets(wire, layout, missed), groups, Math.max(0, wallMs - maxLag.toMillis()))),
                read(Subject.TRANSACTIONS, List.of(), missed -> new Transactions(wire, layout, missed).strays()),
                gaps);
        noteWhatIsHidden(facts);
        return facts;
    }

    private <T> T read(Subject subject, T otherwise, Function<Consumer<Unanswered>, T> question) {
        try {
            return question.apply(failure -> gaps.put(subject, failure.why()));
        } catch (Unanswered failure) {
            gaps.put(subject, failure.why());
            return otherwise;
        }
    }

    private Map<TopicPartition, List<Integer>> reassignments(Map<Integer, Greeting> greetings) {
        if (Greeting.deniesCluster(greetings)) {
            throw Greeting.clusterDenied();
        }
        ListPartitionReassignmentsResponseData reply =
                wire.askAny(new ListPartitionReassignmentsRequestData(), ListPartitionReassignmentsResponseData.class);
        Unanswered.check(reply.errorCode(), "the reassignments");
        Map<TopicPartition, List<Integer>> adding = new HashMap<>();
        reply.topics()
                .forEach(topic -> topic.partitions()
                        .forEach(partition -> adding.put(
                                new TopicPartition(topic.name(), partition.partitionIndex()),
                                partition.addingReplicas())));
        return adding;
    }

    /** Brokers leave out, without a word, what a user may not describe. Only the log dirs name every topic. */
    private void noteWhatIsHidden(Facts facts) {
        if (Greeting.deniesCluster(facts.greetings())) {
            gaps.put(Subject.TOPICS, "only the topics that this user may describe were checked");
            gaps.put(Subject.GROUPS, "only the groups that this user may describe were checked");
        } else if (facts.mayHaveAuthorizer()
                && facts.logDirs().stream()
                        .flatMap(dir -> dir.replicaBytes().keySet().stream())
                        .anyMatch(replica -> !layout.topics().containsKey(replica.topic()))) {
            gaps.put(Subject.TOPICS, "the log dirs hold topics that this user may not describe");
        }
    }
}
