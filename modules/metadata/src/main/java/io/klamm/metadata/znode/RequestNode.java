package io.klamm.metadata.znode;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The lists of partitions that old tools leave in {@code /admin}, to have them reassigned or their leaders elected. */
public final class RequestNode {
    private RequestNode() {}

    /** Each partition with the replicas that it should get, which are none in a request for an election. */
    public static Map<TopicPartition, List<Integer>> parse(@Nullable String text) throws BadZnodeException {
        Map<TopicPartition, List<Integer>> partitions = new LinkedHashMap<>();
        for (Json entry : Json.parse(text).list("partitions", Json.class)) {
            partitions.put(
                    new TopicPartition(entry.string("topic"), entry.integer("partition")),
                    entry.has("replicas") ? entry.list("replicas", Integer.class) : List.of());
        }
        return partitions;
    }

    public static String text(Map<TopicPartition, List<Integer>> partitions) {
        List<Json> entries = new ArrayList<>();
        partitions.forEach((partition, replicas) -> entries.add(new Json()
                .with("topic", partition.topic())
                .with("partition", partition.partition())
                .with("replicas", replicas)));
        return new Json().with("version", 1).with("partitions", entries).text();
    }
}
