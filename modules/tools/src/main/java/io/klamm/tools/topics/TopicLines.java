package io.klamm.tools.topics;

import static io.klamm.tools.cluster.TopicState.joined;

import io.klamm.tools.cluster.TopicState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The lines of {@code --describe}, which scripts cut at their tabs.
 *
 * @param old whether in the shape of Kafka 2.3
 */
record TopicLines(boolean old, Set<String> markedForDeletion) {
    List<String> of(TopicState topic, PartitionFilter filter) {
        List<String> lines = new ArrayList<>();
        boolean marked = markedForDeletion.contains(topic.name());
        if (!filter.picksPartitions()) {
            lines.add(summary(topic) + (marked ? "\tMarkedForDeletion:true" : ""));
        }
        if (!filter.withOverrides) {
            String mark = marked && filter.picksPartitions() ? "\tMarkedForDeletion: true" : "";
            topic.partitions().forEach(partition -> lines.add(line(topic, partition) + mark));
        }
        return lines;
    }

    private String summary(TopicState topic) {
        String colon = old ? ":" : ": ";
        return "Topic" + colon + topic.name()
                + (old ? "" : "\tTopicId: " + topic.id())
                + "\tPartitionCount" + colon + topic.partitions().size()
                + "\tReplicationFactor" + colon + topic.partitions().get(0).replicationFactor()
                + "\tConfigs" + colon + joined(topic.configs().entrySet());
    }

    private String line(TopicState topic, TopicState.Partition partition) {
        String common = "\tTopic: " + topic.name()
                + "\tPartition: " + partition.partition()
                + "\tLeader: " + leaderOf(partition)
                + "\tReplicas: " + joined(partition.replicas())
                + "\tIsr: " + joined(partition.isr());
        if (old) {
            return common;
        }
        String move = partition.adding().isEmpty() && partition.removing().isEmpty()
                ? ""
                : "\tAdding Replicas: " + joined(partition.adding()) + "\tRemoving Replicas: "
                        + joined(partition.removing());
        return common + move + "\tElr: " + joined(partition.elr()) + "\tLastKnownElr: "
                + joined(partition.lastKnownElr());
    }

    /** Kafka 2.3 prints the -1 of a state znode, and a word only where there is no such znode. */
    private String leaderOf(TopicState.Partition partition) {
        boolean numbered = partition.leader() != TopicState.NO_LEADER
                || (old && !partition.isr().isEmpty());
        return numbered ? Integer.toString(partition.leader()) : "none";
    }
}
