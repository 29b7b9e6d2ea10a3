package io.klamm.console.view;

import io.klamm.doctor.facts.Layout;
import io.klamm.doctor.facts.Partition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A partition of the topic that was asked for. What is unknown is null.
 *
 * @param bytes of its largest replica
 */
public record PartitionRow(
        int index,
        int leader,
        List<Integer> replicas,
        List<Integer> isr,
        @Nullable Long start,
        @Nullable Long end,
        @Nullable Long bytes) {
    public static List<PartitionRow> all(Look look) {
        Layout layout = Layout.readTopic(look.wire(), look.text("topic"));
        List<TopicPartition> ids = layout.partitions().map(Partition::id).toList();
        Map<TopicPartition, Long> starts = look.offsets(layout).starts(ids);
        Map<TopicPartition, Long> ends = look.offsets(layout).ends(ids);
        Map<TopicPartition, Long> bytes = new HashMap<>();
        look.logDirs(layout, look.greetings(layout))
                .forEach(dir -> dir.replicaBytes().forEach((replica, size) -> bytes.merge(replica, size, Math::max)));
        return layout.partitions()
                .map(each -> new PartitionRow(
                        each.id().partition(),
                        each.leader(),
                        each.replicas(),
                        each.isr(),
                        starts.get(each.id()),
                        ends.get(each.id()),
                        bytes.get(each.id())))
                .toList();
    }
}
