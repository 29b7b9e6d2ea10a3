package io.klamm.group.state;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.group.records.CommittedOffset;
import io.klamm.group.records.GroupRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One group's committed offsets, which only replay changes. The shard's thread owns it. */
public final class GroupOffsets {
    private static final int TOPIC_OVERHEAD_BYTES = 150;
    private static final int OFFSET_OVERHEAD_BYTES = 150;

    private final Map<String, Map<Integer, CommittedOffset>> byTopic = new TreeMap<>();
    /** Once for each open transaction that has an offset for it. */
    private final Multiset<TopicPartition> staged = HashMultiset.create(0);

    private long sizeBytes;

    void replay(GroupRecord.Offset record) {
        sizeBytes += growthBytes(record);
        CommittedOffset value = record.value();
        Map<Integer, CommittedOffset> partitions = byTopic.get(record.topic());
        if (value != null) {
            byTopic.computeIfAbsent(record.topic(), topic -> new TreeMap<>()).put(record.partition(), value);
        } else if (partitions != null && partitions.remove(record.partition()) != null && partitions.isEmpty()) {
            byTopic.remove(record.topic());
            sizeBytes -= topicBytes(record.topic());
        }
    }

    void stage(GroupRecord.Offset record) {
        staged.add(new TopicPartition(record.topic(), record.partition()));
        sizeBytes += stagedBytes(record);
    }

    void unstage(GroupRecord.Offset record) {
        staged.remove(new TopicPartition(record.topic(), record.partition()));
        sizeBytes -= stagedBytes(record);
    }

    /** Whether an open transaction may be about to change the offset. */
    public boolean isStaged(String topic, int partition) {
        return !staged.isEmpty() && staged.contains(new TopicPartition(topic, partition));
    }

    /** What replaying {@code record} would add to the size, at most. */
    public long growthBytes(GroupRecord.Offset record) {
        boolean newTopic = record.value() != null && !byTopic.containsKey(record.topic());
        return (newTopic ? topicBytes(record.topic()) : 0)
                + offsetBytes(record.value())
                - offsetBytes(get(record.topic(), record.partition()));
    }

    public @Nullable CommittedOffset get(String topic, int partition) {
        return byTopic.getOrDefault(topic, Map.of()).get(partition);
    }

    /** In order. */
    public Set<String> topics() {
        return Collections.unmodifiableSet(byTopic.keySet());
    }

    /** By partition, in order. */
    public Map<Integer, CommittedOffset> inTopic(String topic) {
        return Collections.unmodifiableMap(byTopic.getOrDefault(topic, Map.of()));
    }

    /** The records that would delete each offset that is {@code doomed}, which is given the topic's name too. One that is staged stays. */
    List<GroupRecord> tombstones(String groupId, BiPredicate<String, CommittedOffset> doomed) {
        List<GroupRecord> tombstones = new ArrayList<>();
        byTopic.forEach((topic, partitions) -> partitions.forEach((partition, offset) -> {
            if (doomed.test(topic, offset) && !isStaged(topic, partition)) {
                tombstones.add(new GroupRecord.Offset(groupId, topic, partition, null));
            }
        }));
        return tombstones;
    }

    /** The records that would delete all, and outdate what is staged. */
    List<GroupRecord> allTombstones(String groupId) {
        List<GroupRecord> tombstones = tombstones(groupId, (topic, offset) -> true);
        staged.elementSet()
                .forEach(each -> tombstones.add(new GroupRecord.Offset(groupId, each.topic(), each.partition(), null)));
        return tombstones;
    }

    boolean isEmpty() {
        return byTopic.isEmpty() && staged.isEmpty();
    }

    long sizeBytes() {
        return sizeBytes;
    }

    /** With the copy of its key. */
    private static long stagedBytes(GroupRecord.Offset record) {
        return 2 * topicBytes(record.topic()) + MemoryBudget.sizeOf(record.groupId()) + offsetBytes(record.value());
    }

    private static long topicBytes(String topic) {
        return TOPIC_OVERHEAD_BYTES + MemoryBudget.sizeOf(topic);
    }

    private static long offsetBytes(@Nullable CommittedOffset offset) {
        return offset == null ? 0 : OFFSET_OVERHEAD_BYTES + MemoryBudget.sizeOf(offset.metadata());
    }
}
