package io.klamm.tools.reassign;

import com.google.common.collect.Maps;
import io.klamm.metadata.Assignment;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Visit;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.RequestNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import io.klamm.tools.cluster.Snapshots;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reassignments as {@code /admin/reassign_partitions}, which the controller follows and then removes. */
record ZooKeeperMoves(Visit visit) implements Moves {
    /** A partition that the controller has not begun to move yet counts too. */
    @Override
    public Map<TopicPartition, Assignment> ongoing() {
        Map<TopicPartition, List<Integer>> requested = requestIn(visit.read(Znodes.REASSIGNMENT_REQUEST));
        Map<TopicPartition, Assignment> moves = new HashMap<>();
        for (StoredTopic topic :
                Snapshots.of(visit, List.of(Znodes.TOPICS)).topics().values()) {
            TopicNode node = topic.assignment();
            for (int index = 0; node != null && index < node.replicas().size(); index++) {
                TopicPartition partition = new TopicPartition(topic.name(), index);
                Assignment now = node.assignment(index);
                List<Integer> target = requested.getOrDefault(partition, now.target());
                if (!target.equals(now.target())) {
                    moves.put(partition, between(now.origin(), target));
                } else if (now.isMoving()) {
                    moves.put(partition, now);
                }
            }
        }
        return moves;
    }

    static Assignment between(List<Integer> origin, List<Integer> target) {
        List<Integer> removing =
                origin.stream().filter(id -> !target.contains(id)).toList();
        return new Assignment(
                Stream.concat(target.stream(), removing.stream()).toList(),
                target.stream().filter(id -> !origin.contains(id)).toList(),
                removing);
    }

    @Override
    public void start(Map<TopicPartition, List<Integer>> targets) throws IOException {
        visit.change(() -> {
            Znode node = visit.read(Znodes.REASSIGNMENT_REQUEST);
            Map<TopicPartition, List<Integer>> request = requestIn(node);
            request.putAll(targets);
            String text = RequestNode.text(request);
            return List.of(
                    node == null
                            ? Write.create(Znodes.REASSIGNMENT_REQUEST, text)
                            : Write.set(Znodes.REASSIGNMENT_REQUEST, text, node.version()));
        });
    }

    @Override
    public void cancel(Map<TopicPartition, Assignment> moves) throws IOException {
        start(Maps.transformValues(moves, Assignment::origin));
    }

    private static Map<TopicPartition, List<Integer>> requestIn(@Nullable Znode node) {
        try {
            return node == null ? new LinkedHashMap<>() : RequestNode.parse(node.text());
        } catch (BadZnodeException e) {
            throw new ToolException("The znode " + Znodes.REASSIGNMENT_REQUEST + " cannot be read", e);
        }
    }
}
