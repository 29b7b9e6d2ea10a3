package io.klamm.doctor.facts;

import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * A partition's replicas, as Metadata shows them.
 *
 * @param leader -1 for none
 * @param offline the replicas whose broker is down or whose log dir has failed
 */
public record Partition(
        TopicPartition id, int leader, List<Integer> replicas, List<Integer> isr, List<Integer> offline) {
    public boolean isLed() {
        return leader >= 0;
    }

    public List<Integer> outOfSync() {
        return replicas.stream().filter(replica -> !isr.contains(replica)).toList();
    }

    public boolean isUnderReplicated() {
        return isLed() && isr.size() < replicas.size();
    }
}
