package io.klamm.tools.reassign;

import com.google.common.collect.Sets;
import io.klamm.tools.cluster.TopicState;
import io.klamm.tools.cluster.Topics;
import io.klamm.tools.configs.Configs;
import io.klamm.tools.frame.ToolException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The cluster, as a reassignment sees it.
 *
 * @param admin null if only ZooKeeper is known, and so nothing about disks
 */
record Site(
        Topics topics,
        Moves moves,
        Configs configs,
        @Nullable Admin admin) {
    Throttles throttles() throws Exception {
        return new Throttles(configs, topics.brokers().keySet());
    }

    LogDirs logDirs() throws Exception {
        if (admin == null) {
            throw new ToolException("Only brokers know their log dirs, so this also needs --bootstrap-server.");
        }
        return new LogDirs(admin, topics.brokers().keySet());
    }

    /** The partitions of those of the topics that exist. */
    Map<TopicPartition, TopicState.Partition> partitionsOf(Set<String> names) throws Exception {
        Map<TopicPartition, TopicState.Partition> partitions = new HashMap<>();
        for (TopicState topic :
                topics.describe(Sets.intersection(names, topics.names()).immutableCopy())) {
            topic.partitions().forEach(partition -> partitions.put(topic.idOf(partition), partition));
        }
        return partitions;
    }
}
