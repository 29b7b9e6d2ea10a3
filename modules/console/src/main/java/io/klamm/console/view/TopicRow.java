package io.klamm.console.view;

import io.klamm.doctor.facts.Layout;
import io.klamm.doctor.facts.Partition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.internals.Topic;
import org.jspecify.annotations.Nullable;

/**
 * A topic in the list.
 *
 * @param offsets from the starts of its partitions to their ends; null if unknown
 * @param bytes of all its replicas; null if unknown
 */
public record TopicRow(
        String name,
        boolean internal,
        int partitions,
        int replicas,
        long offline,
        long underReplicated,
        @Nullable Long offsets,
        @Nullable Long bytes) {
    public static List<TopicRow> all(Look look) {
        Layout layout = Layout.read(look.wire());
        List<TopicPartition> ids = layout.partitions().map(Partition::id).toList();
        Map<TopicPartition, Long> starts = look.offsets(layout).starts(ids);
        Map<TopicPartition, Long> ends = look.offsets(layout).ends(ids);
        Map<String, Long> bytes = new HashMap<>();
        look.logDirs(layout, look.greetings(layout))
                .forEach(dir ->
                        dir.replicaBytes().forEach((replica, size) -> bytes.merge(replica.topic(), size, Long::sum)));
        List<TopicRow> rows = new ArrayList<>();
        layout.topics().forEach((name, partitions) -> {
            Long start = sum(partitions, starts);
            Long end = sum(partitions, ends);
            rows.add(new TopicRow(
                    name,
                    Topic.isInternal(name),
                    partitions.size(),
                    partitions.stream()
                            .mapToInt(partition -> partition.replicas().size())
                            .min()
                            .orElse(0),
                    partitions.stream().filter(partition -> !partition.isLed()).count(),
                    partitions.stream().filter(Partition::isUnderReplicated).count(),
                    start == null || end == null ? null : end - start,
                    bytes.get(name)));
        });
        return rows;
    }

    /** Null unless each of the partitions has an offset. */
    static @Nullable Long sum(List<Partition> partitions, Map<TopicPartition, Long> offsets) {
        long sum = 0;
        for (Partition partition : partitions) {
            Long offset = offsets.get(partition.id());
            if (offset == null) {
                return null;
            }
            sum += offset;
        }
        return sum;
    }
}
