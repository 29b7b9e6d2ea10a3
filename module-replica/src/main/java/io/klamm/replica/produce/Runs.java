package io.klamm.replica.produce;

import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.record.internal.MemoryRecords;

/**
 * Gathers, partition by partition, the batches of requests that came together, and offers them to each log as a run for
 * one write. What a log does not take is left for {@link Producing} to append, or to explain. The loop owns it.
 */
final class Runs {
    private record Target(TopicRef topic, int index) {}

    private final Map<Target, List<Delivery>> runs = new HashMap<>();

    void add(Delivery delivery) {
        runs.computeIfAbsent(new Target(delivery.topic, delivery.data.index()), unused -> new ArrayList<>())
                .add(delivery);
    }

    void append(Partitions partitions, AppendOrigin origin, boolean acksAll) {
        runs.forEach((target, run) -> {
            Partition partition = run.size() > 1 ? partitions.find(target.topic(), target.index()) : null;
            Leading leading = partition == null ? null : partition.leading();
            if (partition == null
                    || leading == null
                    || Topic.isInternal(partition.id().topic())) {
                return;
            }
            List<ByteBuffer> batches = new ArrayList<>(run.size());
            for (int i = 0; i < run.size() && run.get(i).data.records() instanceof MemoryRecords records; i++) {
                batches.add(records.buffer());
            }
            List<AppendResult.Stored> stored = leading.appendRun(batches, origin, acksAll);
            for (int i = 0; i < stored.size(); i++) {
                run.get(i).early = new Delivery.Early(partition, leading, stored.get(i));
            }
        });
    }
}
