package io.klamm.tools.frame;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Joiner;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** What a cluster says of some topics' partitions, in the order of their names and numbers. */
public final class Partitions {
    public static final Comparator<TopicPartition> IN_ORDER =
            comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition);

    private final Admin admin;
    private final NavigableMap<TopicPartition, TopicPartitionInfo> known = new TreeMap<>(IN_ORDER);

    private Partitions(Admin admin) {
        this.admin = admin;
    }

    /** A topic that does not exist has none. */
    public static Partitions ofTopics(Admin admin, Collection<String> topics)
            throws ExecutionException, InterruptedException {
        Partitions partitions = new Partitions(admin);
        for (KafkaFuture<TopicDescription> answer :
                admin.describeTopics(Set.copyOf(topics)).topicNameValues().values()) {
            try {
                TopicDescription topic = answer.get();
                topic.partitions()
                        .forEach(
                                info -> partitions.known.put(new TopicPartition(topic.name(), info.partition()), info));
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                    throw e;
                }
            }
        }
        return partitions;
    }

    public Set<TopicPartition> all() {
        return known.keySet();
    }

    public void requireAll(Collection<TopicPartition> wanted) {
        require(wanted, known::containsKey, "do not exist");
    }

    public void requireLeaders(Collection<TopicPartition> wanted) {
        require(wanted, this::hasLeader, "have no leader");
    }

    private static void require(Collection<TopicPartition> wanted, Predicate<TopicPartition> fine, String fault) {
        List<TopicPartition> others =
                wanted.stream().filter(fine.negate()).sorted(IN_ORDER).toList();
        if (!others.isEmpty()) {
            throw new ToolException(
                    "These partitions " + fault + ": " + Joiner.on(", ").join(others) + ".");
        }
    }

    private boolean hasLeader(TopicPartition partition) {
        TopicPartitionInfo info = known.get(partition);
        return info != null && info.leader() != null && !info.leader().isEmpty();
    }

    /** Those that have a replica on this broker. */
    public List<TopicPartition> on(int brokerId) {
        return known.entrySet().stream()
                .filter(entry -> entry.getValue().replicas().stream().anyMatch(replica -> replica.id() == brokerId))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Leaves out the partitions that have no such offset, and those without a leader, for which it would wait in vain. */
    public NavigableMap<TopicPartition, Long> offsets(Collection<TopicPartition> wanted, OffsetSpec spec)
            throws ExecutionException, InterruptedException {
        return offsets(wanted, spec, new ListOffsetsOptions());
    }

    public NavigableMap<TopicPartition, Long> offsets(
            Collection<TopicPartition> wanted, OffsetSpec spec, ListOffsetsOptions options)
            throws ExecutionException, InterruptedException {
        NavigableMap<TopicPartition, Long> offsets = new TreeMap<>(IN_ORDER);
        admin.listOffsets(
                        wanted.stream()
                                .filter(this::hasLeader)
                                .collect(toMap(partition -> partition, partition -> spec)),
                        options)
                .all()
                .get()
                .forEach((partition, found) -> {
                    if (found.offset() >= 0) {
                        offsets.put(partition, found.offset());
                    }
                });
        return offsets;
    }
}
