package io.klamm.console.view;

import com.google.common.collect.Lists;
import io.klamm.doctor.facts.Group;
import io.klamm.doctor.facts.Layout;
import io.klamm.doctor.facts.Partition;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.internals.Topic;

/**
 * The cluster at a glance. The page makes rates from two of these, so the broker keeps no history.
 *
 * @param written the sum of each topic's end offsets, for those that clients write and whose leaders all answered
 * @param traffic by broker; empty without Describe on the cluster
 */
public record Pulse(
        long timeMs,
        String clusterId,
        int brokersUp,
        int brokersDown,
        int topics,
        int partitions,
        long offline,
        long underReplicated,
        Map<String, Long> written,
        Map<Integer, Traffic> traffic,
        List<GroupRow> groups) {
    /** Since the broker started. */
    public record Traffic(long bytesIn, long bytesOut) {}

    public static Pulse of(Look look) {
        Layout layout = Layout.read(look.wire());
        List<Partition> partitions = layout.partitions().toList();
        Map<Integer, Traffic> traffic = new TreeMap<>();
        look.greetings(layout)
                .forEach((id, greeting) -> greeting.vitals()
                        .ifPresent(vitals -> traffic.put(id, new Traffic(vitals.bytesIn(), vitals.bytesOut()))));
        List<Group> groups = look.groups(layout).all();
        Map<TopicPartition, Long> ends = look.offsets(layout).ends(Lists.transform(partitions, Partition::id));
        Map<String, Long> written = new TreeMap<>();
        layout.topics().forEach((topic, its) -> {
            Long sum = TopicRow.sum(its, ends);
            if (sum != null && !Topic.isInternal(topic)) {
                written.put(topic, sum);
            }
        });
        return new Pulse(
                look.wallMs(),
                layout.clusterId(),
                layout.brokers().size(),
                layout.brokersDown().size(),
                layout.topics().size(),
                partitions.size(),
                partitions.stream().filter(partition -> !partition.isLed()).count(),
                partitions.stream().filter(Partition::isUnderReplicated).count(),
                written,
                traffic,
                groups.stream().map(group -> GroupRow.of(group, ends)).toList());
    }
}
