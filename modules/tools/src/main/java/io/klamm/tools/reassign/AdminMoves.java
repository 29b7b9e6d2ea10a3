package io.klamm.tools.reassign;

import com.google.common.collect.Maps;
import io.klamm.metadata.Assignment;
import io.klamm.tools.frame.ToolException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/** Reassignments through a broker. */
record AdminMoves(Admin admin) implements Moves {
    @Override
    public Map<TopicPartition, Assignment> ongoing() throws Exception {
        return Map.copyOf(Maps.transformValues(
                admin.listPartitionReassignments().reassignments().get(),
                move -> new Assignment(move.replicas(), move.addingReplicas(), move.removingReplicas())));
    }

    @Override
    public void start(Map<TopicPartition, List<Integer>> targets) throws Exception {
        alter(Maps.transformValues(targets, target -> Optional.of(new NewPartitionReassignment(target))));
    }

    @Override
    public void cancel(Map<TopicPartition, Assignment> moves) throws Exception {
        alter(Maps.transformValues(moves, move -> Optional.empty()));
    }

    private void alter(Map<TopicPartition, Optional<NewPartitionReassignment>> changes) throws InterruptedException {
        for (Map.Entry<TopicPartition, KafkaFuture<Void>> reply :
                admin.alterPartitionReassignments(changes).values().entrySet()) {
            try {
                reply.getValue().get();
            } catch (ExecutionException e) {
                throw new ToolException(
                        "The reassignment of " + reply.getKey() + " is refused, and others may not be (see --list)", e);
            }
        }
    }
}
