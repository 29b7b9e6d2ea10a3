package io.klamm.doctor.facts;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.DescribeProducersRequestData;
import org.apache.kafka.common.message.DescribeProducersResponseData;
import org.apache.kafka.common.message.DescribeTransactionsRequestData;
import org.apache.kafka.common.message.DescribeTransactionsResponseData;
import org.apache.kafka.common.message.ListTransactionsRequestData;
import org.apache.kafka.common.message.ListTransactionsResponseData;
import org.apache.kafka.common.protocol.Errors;

/**
 * Compares the partitions' open transactions with the coordinators'. A coordinator includes a partition from before its
 * first record until after its marker, so one that is open both before and after it was denied is stray.
 */
record Transactions(Wire wire, Layout layout, Consumer<Unanswered> missed) {
    /** The second look covers a coordinator that moved between two brokers' answers. */
    private static final int LOOKS = 2;

    /** @throws Unanswered if a coordinator is silent, since then any transaction may be its own */
    List<StrayTransaction> strays() {
        Offsets offsets = new Offsets(wire, layout, missed);
        List<TopicPartition> all = layout.partitions().map(Partition::id).toList();
        Map<TopicPartition, Long> ends = offsets.ends(all);
        Set<TopicPartition> heldBack = offsets.stableEnds(all).entrySet().stream()
                .filter(stable -> stable.getValue() < ends.getOrDefault(stable.getKey(), 0L))
                .map(Map.Entry::getKey)
                .collect(toSet());
        List<StrayTransaction> suspects = openIn(heldBack);
        for (int look = 0; look < LOOKS && !suspects.isEmpty(); look++) {
            List<StrayTransaction> denied = deniedByCoordinators(suspects);
            Map<TopicPartition, List<StrayTransaction>> still =
                    openIn(denied.stream().map(StrayTransaction::partition).collect(toSet())).stream()
                            .collect(groupingBy(StrayTransaction::partition));
            suspects = denied.stream()
                    .filter(each -> still.getOrDefault(each.partition(), List.of()).stream()
                            .anyMatch(each::isSameAs))
                    .toList();
        }
        return suspects;
    }

    private List<StrayTransaction> openIn(Set<TopicPartition> partitions) {
        Map<Node, DescribeProducersRequestData> questions = layout.toLeaders(
                partitions,
                share -> {
                    DescribeProducersRequestData question = new DescribeProducersRequestData();
                    share.forEach((topic, indexes) -> question.topics()
                            .add(new DescribeProducersRequestData.TopicRequest()
                                    .setName(topic)
                                    .setPartitionIndexes(indexes)));
                    return question;
                },
                missed);
        List<StrayTransaction> open = new ArrayList<>();
        for (DescribeProducersResponseData reply : wire.askEach(questions, DescribeProducersResponseData.class, missed)
                .values()) {
            reply.topics()
                    .forEach(topic -> topic.partitions().forEach(partition -> {
                        if (partition.errorCode() != Errors.NONE.code()) {
                            missed.accept(Unanswered.of(
                                    partition.errorCode(), "the producers of some partitions with open transactions"));
                        }
                        TopicPartition id = new TopicPartition(topic.name(), partition.partitionIndex());
                        partition.activeProducers().stream()
                                .filter(producer -> producer.currentTxnStartOffset() >= 0)
                                .forEach(producer -> open.add(new StrayTransaction(
                                        id,
                                        producer.producerId(),
                                        producer.currentTxnStartOffset(),
                                        producer.lastTimestamp(),
                                        null)));
                    }));
        }
        return open;
    }

    private List<StrayTransaction> deniedByCoordinators(List<StrayTransaction> suspects) {
        Map<Long, DescribeTransactionsResponseData.TransactionState> known = describe(
                suspects.stream().map(StrayTransaction::producerId).distinct().toList());
        List<StrayTransaction> denied = new ArrayList<>();
        for (StrayTransaction each : suspects) {
            DescribeTransactionsResponseData.TransactionState state = known.get(each.producerId());
            DescribeTransactionsResponseData.TopicData topic =
                    state == null ? null : state.topics().find(each.partition().topic());
            if (topic == null || !topic.partitions().contains(each.partition().partition())) {
                denied.add(new StrayTransaction(
                        each.partition(),
                        each.producerId(),
                        each.startOffset(),
                        each.lastWriteMs(),
                        state == null ? null : state.transactionalId()));
            }
        }
        return denied;
    }

    private Map<Long, DescribeTransactionsResponseData.TransactionState> describe(List<Long> producerIds) {
        if (!layout.topics().getOrDefault(Topic.TRANSACTION_STATE_TOPIC_NAME, List.of()).stream()
                .allMatch(Partition::isLed)) {
            throw new Unanswered(Unanswered.Kind.FAILED, "some transactions have no coordinator");
        }
        Map<Long, DescribeTransactionsResponseData.TransactionState> known = new HashMap<>();
        for (Node broker : layout.brokers().values()) {
            ListTransactionsResponseData listed = wire.ask(
                    broker,
                    new ListTransactionsRequestData().setProducerIdFilters(producerIds),
                    ListTransactionsResponseData.class);
            Unanswered.check(listed.errorCode(), "the transactions of broker " + broker.id());
            DescribeTransactionsRequestData question = new DescribeTransactionsRequestData()
                    .setTransactionalIds(listed.transactionStates().stream()
                            .map(each -> each.transactionalId())
                            .toList());
            wire.ask(broker, question, DescribeTransactionsResponseData.class)
                    .transactionStates()
                    .forEach(state -> {
                        Unanswered.check(state.errorCode(), "a transaction of broker " + broker.id());
                        known.put(state.producerId(), state);
                    });
        }
        return known;
    }
}
