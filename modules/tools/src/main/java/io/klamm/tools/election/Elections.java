package io.klamm.tools.election;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.klamm.metadata.session.Visit;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.RequestNode;
import io.klamm.metadata.znode.Znodes;
import io.klamm.tools.cluster.TopicState;
import io.klamm.tools.cluster.Topics;
import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ElectionNotNeededException;
import org.jspecify.annotations.Nullable;

/** Asks for new leaders, by either way of connecting. */
final class Elections {
    /** What came of it. Each list is in order. */
    record Outcome(List<TopicPartition> elected, List<TopicPartition> notNeeded, Map<TopicPartition, String> failed) {
        /** Fails the command if any election has. */
        void requireSuccess() {
            if (!failed.isEmpty()) {
                Map.Entry<TopicPartition, String> first =
                        failed.entrySet().iterator().next();
                throw new ToolException(failed.size() + " election(s) failed, the first for " + first.getKey() + ": "
                        + first.getValue());
            }
        }
    }

    private Elections() {}

    /** With null, for every partition that needs it. It returns once the leaders have changed. */
    static Outcome throughBroker(Admin admin, ElectionType type, @Nullable Set<TopicPartition> partitions)
            throws Exception {
        Map<TopicPartition, Optional<Throwable>> replies = new TreeMap<>(TopicState.PARTITION_ORDER);
        replies.putAll(admin.electLeaders(type, partitions).partitions().get());
        Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
        replies.forEach((partition, failure) -> {
            if (failure.isEmpty()) {
                outcome.elected().add(partition);
            } else if (failure.get() instanceof ElectionNotNeededException) {
                outcome.notNeeded().add(partition);
            } else {
                outcome.failed().put(partition, Failures.reason(failure.get()));
            }
        });
        return outcome;
    }

    /** Leaves the controller a request for the preferred leaders of those partitions, or with null of all. Returns them. */
    static List<TopicPartition> throughZooKeeper(Visit visit, Topics topics, @Nullable Set<TopicPartition> partitions)
            throws Exception {
        List<TopicState> states = topics.describe(
                partitions == null
                        ? topics.names()
                        : partitions.stream().map(TopicPartition::topic).collect(toSet()));
        Map<TopicPartition, List<Integer>> request = new LinkedHashMap<>();
        states.forEach(topic -> topic.partitions().stream()
                .map(topic::idOf)
                .filter(id -> partitions == null || partitions.contains(id))
                .forEach(id -> request.put(id, List.of())));
        for (TopicPartition partition : partitions == null ? Set.<TopicPartition>of() : partitions) {
            if (!request.containsKey(partition)) {
                throw new ToolException("The partition " + partition + " does not exist.");
            }
        }
        visit.change(() -> {
            if (visit.read(Znodes.ELECTION_REQUEST) != null) {
                throw new ToolException(
                        "An earlier election is still waiting for the controller, in " + Znodes.ELECTION_REQUEST + ".");
            }
            return List.of(Write.create(Znodes.ELECTION_REQUEST, RequestNode.text(request)));
        });
        return List.copyOf(request.keySet());
    }

    static String listed(Collection<TopicPartition> partitions) {
        return partitions.stream().map(TopicPartition::toString).collect(joining(", "));
    }
}
