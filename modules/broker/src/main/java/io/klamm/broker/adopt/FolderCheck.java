package io.klamm.broker.adopt;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.klamm.coordinator.machine.RecordCodec;
import io.klamm.core.time.Clock;
import io.klamm.group.records.GroupRecordCodec;
import io.klamm.log.dirs.ReplicaFolder;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.txn.records.TxnRecordCodec;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;

/** Reads every batch of a broker's replicas, and compares the folders with ZooKeeper. One thread makes one run. */
final class FolderCheck {
    private final Map<String, RecordCodec<?>> codecs = Map.of(
            Topic.GROUP_METADATA_TOPIC_NAME, new GroupRecordCodec(Clock.SYSTEM),
            Topic.TRANSACTION_STATE_TOPIC_NAME, new TxnRecordCodec(Clock.SYSTEM));
    private final Report report;

    FolderCheck(Report report) {
        this.report = report;
    }

    /** {@code cluster} is empty if ZooKeeper could not be read. */
    void run(List<ReplicaFolder> folders, Optional<Inheritance> cluster) {
        long sizeBytes = 0;
        for (ReplicaFolder folder : folders) {
            try {
                Optional<Uuid> label = folder.topicId();
                cluster.ifPresent(known -> checkPlace(folder, label, known));
                sizeBytes += checkRecords(folder);
            } catch (NoSuchFileException e) {
                report.warn(folder.path() + " changed while it was read, so the rest of it is not checked.");
            } catch (IOException e) {
                report.error(folder.path() + " cannot be read: " + e + ".");
            }
        }
        cluster.ifPresent(known -> checkPresence(folders, known));
        report.found(folders.size() + " replica(s) with " + sizeBytes + " bytes of records in log.dirs");
    }

    private void checkPlace(ReplicaFolder folder, Optional<Uuid> label, Inheritance cluster) {
        TopicPartition partition = folder.partition();
        StoredTopic topic = cluster.mirror().topic(partition.topic());
        if (!topic.exists()) {
            report.warn(folder.path() + " would not be served: its topic does not exist.");
        } else if (topic.assignment() != null && !assigned(topic, cluster).contains(partition)) {
            report.warn(folder.path() + " would not be served: it is not assigned to this broker.");
        } else if (label.isPresent() && topic.id() != null && !label.get().equals(topic.id())) {
            String mismatch = folder.path() + " has the topic id " + label.get() + ", and ZooKeeper has " + topic.id();
            if (!cluster.isInUse(partition, label.get())) {
                report.warn(mismatch + ". It would be set aside, and copied anew from its leader.");
            } else if (Inheritance.isFirstBoot(cluster.mirror(), cluster.brokerId())) {
                report.warn(mismatch + ". It is in sync, so it would take that id.");
            } else {
                report.error(mismatch + ". It is in sync, but would be set aside, since Klamm has run this broker"
                        + " before. To keep its records, remove its partition.metadata once Kafka has stopped.");
            }
        }
    }

    private void checkPresence(List<ReplicaFolder> folders, Inheritance cluster) {
        Multiset<TopicPartition> present = HashMultiset.create(Lists.transform(folders, ReplicaFolder::partition));
        for (StoredTopic topic : new TreeMap<>(cluster.mirror().topics()).values()) {
            for (TopicPartition partition :
                    topic.isDeletionRequested() ? List.<TopicPartition>of() : assigned(topic, cluster)) {
                StoredTopic.State state = topic.state(partition.partition());
                if (present.count(partition) > 1) {
                    report.error(partition + " has a folder in several log dirs; remove all but one.");
                } else if (!present.contains(partition) && state != null) {
                    String lack = partition + " has no folder in log.dirs";
                    if (state.node().candidates().all().equals(List.of(cluster.brokerId()))) {
                        report.error(lack + ", and no other broker is in sync.");
                    } else {
                        report.warn(lack + ", and would be copied from its leader.");
                    }
                }
            }
        }
    }

    private static List<TopicPartition> assigned(StoredTopic topic, Inheritance cluster) {
        TopicNode node = topic.assignment();
        List<List<Integer>> replicas = node == null ? List.of() : node.replicas();
        return IntStream.range(0, replicas.size())
                .filter(index -> replicas.get(index).contains(cluster.brokerId()))
                .mapToObj(index -> new TopicPartition(topic.name(), index))
                .toList();
    }

    /** Returns the bytes of the whole batches. */
    private long checkRecords(ReplicaFolder folder) throws IOException {
        RecordCodec<?> codec = codecs.get(folder.partition().topic());
        LongSummaryStatistics unreadable = new LongSummaryStatistics();
        ReplicaFolder.Contents contents = folder.read(batch -> {
            if (codec != null) {
                MemoryRecords.readableRecords(batch).batches().forEach(each -> decode(each, codec, unreadable));
            }
        });
        contents.damage().forEach(damage -> report.error(damage + "."));
        contents.cut().ifPresent(cut -> report.warn(cut + ". That part was not flushed, and a start would cut it."));
        if (unreadable.getCount() > 0) {
            report.error(folder.path() + " has " + unreadable.getCount() + " record(s) that Klamm would skip, the first"
                    + " at offset " + unreadable.getMin() + ".");
        }
        return contents.sizeBytes();
    }

    private static void decode(RecordBatch batch, RecordCodec<?> codec, LongConsumer unreadable) {
        try {
            for (Record record : batch) {
                if (!batch.isControlBatch() && (!record.hasKey() || codec.decode(record) == null)) {
                    unreadable.accept(record.offset());
                }
            }
        } catch (KafkaException malformed) {
            unreadable.accept(batch.lastOffset());
        }
    }
}
