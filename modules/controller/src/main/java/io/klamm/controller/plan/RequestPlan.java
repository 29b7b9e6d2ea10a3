package io.klamm.controller.plan;

import io.klamm.config.BrokerConfig;
import io.klamm.core.text.UserText;
import io.klamm.metadata.Assignment;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.RequestNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out what old tools ask for in {@code /admin}, and removes each request when it is done. It does no I/O. */
public final class RequestPlan {
    private static final Logger LOG = LoggerFactory.getLogger(RequestPlan.class);

    private final Mirror mirror;
    private final BrokerConfig config;
    private final Map<String, Supplier<TopicRules>> rules = new HashMap<>();

    RequestPlan(Mirror mirror, BrokerConfig config) {
        this.mirror = mirror;
        this.config = config;
    }

    /** Takes partitions out of an old tool's request, which would otherwise overrule what is asked for them now. */
    public static List<Write> withdrawal(Mirror mirror, Predicate<TopicPartition> overruled) {
        Znode request = mirror.requests().get(Znodes.REASSIGNMENT_REQUEST);
        Map<TopicPartition, List<Integer>> targets =
                request == null ? new HashMap<>() : read(Znodes.REASSIGNMENT_REQUEST, request);
        return request != null && targets.keySet().removeIf(overruled)
                ? List.of(Write.set(Znodes.REASSIGNMENT_REQUEST, RequestNode.text(targets), request.version()))
                : List.of();
    }

    List<List<List<Write>>> plans() {
        Znode reassign = mirror.requests().get(Znodes.REASSIGNMENT_REQUEST);
        List<List<Write>> steps = reassign == null ? new ArrayList<>() : reassignments(reassign);
        Znode elect = mirror.requests().get(Znodes.ELECTION_REQUEST);
        if (steps.isEmpty() && elect != null) {
            steps.addAll(preferredElections(read(Znodes.ELECTION_REQUEST, elect).keySet()));
            steps.add(List.of(Write.delete(Znodes.ELECTION_REQUEST, elect.version())));
        }
        return steps.isEmpty() ? List.of() : List.of(steps);
    }

    List<List<Write>> preferredElections(Collection<TopicPartition> partitions) {
        List<List<Write>> steps = new ArrayList<>();
        for (TopicPartition partition : partitions) {
            StoredTopic topic = mirror.topic(partition.topic());
            Election election = Election.of(topic, partition.partition(), mirror.members(), rulesOf(topic));
            if (election != null) {
                steps.add(election.writes(election.preferred()));
            }
        }
        steps.removeIf(List::isEmpty);
        return steps;
    }

    private List<List<Write>> reassignments(Znode request) {
        Map<String, Reassignment> byTopic = new TreeMap<>();
        List<TopicPartition> refused = new ArrayList<>();
        boolean done = true;
        for (Map.Entry<TopicPartition, List<Integer>> entry :
                read(Znodes.REASSIGNMENT_REQUEST, request).entrySet()) {
            StoredTopic topic = mirror.topic(entry.getKey().topic());
            TopicNode node = topic.assignment();
            int index = entry.getKey().partition();
            List<Integer> target = entry.getValue();
            if (node == null || index < 0 || index >= node.replicas().size() || !Reassignment.isValid(target)) {
                refused.add(entry.getKey());
                continue;
            }
            boolean begun = node.assignment(index).target().equals(target);
            done &= begun && !node.assignment(index).isMoving();
            if (!begun && !isCopying(topic, index, node.assignment(index), target)) {
                Reassignment moves = byTopic.computeIfAbsent(
                        topic.name(), name -> new Reassignment(topic, node, mirror.members(), rulesOf(topic)));
                if (!moves.isFull()) {
                    moves.moveTo(index, target);
                }
            }
        }
        List<List<Write>> steps = new ArrayList<>();
        Write unchanged = Write.check(Znodes.REASSIGNMENT_REQUEST, request.version());
        byTopic.values()
                .forEach(moves -> steps.add(Stream.concat(Stream.of(unchanged), moves.writes().stream())
                        .toList()));
        if (done) {
            if (!refused.isEmpty()) {
                LOG.error(
                        "{} names partitions that do not exist or get no valid replicas, which are passed over: {}",
                        Znodes.REASSIGNMENT_REQUEST,
                        UserText.quote(refused.toString()));
            }
            steps.add(List.of(Write.delete(Znodes.REASSIGNMENT_REQUEST, request.version())));
        }
        return steps;
    }

    /**
     * Before 2.4, Kafka adds a move's new replicas to the old without marking them. So a request that seems only to
     * drop replicas waits until all that stay are in sync.
     */
    private static boolean isCopying(StoredTopic topic, int index, Assignment now, List<Integer> target) {
        StoredTopic.State state = topic.state(index);
        return state != null
                && !now.isMoving()
                && now.replicas().size() > target.size()
                && now.replicas().containsAll(target)
                && !state.node().candidates().isr().containsAll(target);
    }

    private Supplier<TopicRules> rulesOf(StoredTopic topic) {
        return rules.computeIfAbsent(topic.name(), name -> TopicRules.lazily(mirror, name, config));
    }

    private static Map<TopicPartition, List<Integer>> read(String path, Znode request) {
        try {
            return RequestNode.parse(request.text());
        } catch (BadZnodeException e) {
            LOG.error("The znode {} is removed, because {}", path, e.getMessage());
            return new HashMap<>();
        }
    }
}
