package io.klamm.doctor.facts;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.klamm.doctor.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.DescribeTopicPartitionsRequestData;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData;

/**
 * Who may lead a partition that has no leader (KIP-966).
 *
 * @param eligible any of these leads as soon as it is up
 * @param doubted these have crashed, and one leads once all are up
 */
public record Candidates(List<Integer> eligible, List<Integer> doubted) {
    private static final int MAX_PAGES = 10;

    /** For the partitions without a leader, in the first ten pages of their topics. */
    static Map<TopicPartition, Candidates> read(Wire wire, Layout layout) {
        Map<TopicPartition, Candidates> candidates = new HashMap<>();
        Set<String> topics = layout.partitions()
                .filter(partition -> !partition.isLed())
                .map(partition -> partition.id().topic())
                .collect(toSet());
        DescribeTopicPartitionsRequestData question = new DescribeTopicPartitionsRequestData()
                .setTopics(topics.stream()
                        .map(name -> new DescribeTopicPartitionsRequestData.TopicRequest().setName(name))
                        .toList());
        for (int page = 0; page < MAX_PAGES && !topics.isEmpty(); page++) {
            DescribeTopicPartitionsResponseData reply =
                    wire.askAny(question, DescribeTopicPartitionsResponseData.class);
            reply.topics()
                    .forEach(topic -> topic.partitions()
                            .forEach(partition -> candidates.put(
                                    new TopicPartition(topic.name(), partition.partitionIndex()),
                                    new Candidates(
                                            requireNonNullElse(partition.eligibleLeaderReplicas(), List.of()),
                                            requireNonNullElse(partition.lastKnownElr(), List.of())))));
            if (reply.nextCursor() == null) {
                break;
            }
            question.setCursor(new DescribeTopicPartitionsRequestData.Cursor()
                    .setTopicName(reply.nextCursor().topicName())
                    .setPartitionIndex(reply.nextCursor().partitionIndex()));
        }
        return candidates;
    }
}
