package io.klamm.tools.reassign;

import io.klamm.metadata.Assignment;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** A cluster's reassignments, by either way of connecting. */
interface Moves {
    /** Those that have not ended. */
    Map<TopicPartition, Assignment> ongoing() throws Exception;

    /** Sends each partition to those replicas, also one that is on its way elsewhere. */
    void start(Map<TopicPartition, List<Integer>> targets) throws Exception;

    /** Takes some of {@link #ongoing} back to where they began. */
    void cancel(Map<TopicPartition, Assignment> moves) throws Exception;
}
