package io.klamm.txn.post;

import com.google.common.collect.Multimaps;
import io.klamm.txn.state.Producer;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData.AddPartitionsToTxnTopic;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData.AddPartitionsToTxnTransaction;
import org.apache.kafka.common.message.AddPartitionsToTxnResponseData;
import org.apache.kafka.common.message.AddPartitionsToTxnResponseData.AddPartitionsToTxnResult;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Questions to a transaction's coordinator, as AddPartitionsToTxn carries them between brokers. */
final class CheckFormat implements Courier.Format<CheckFormat.Item, AddPartitionsToTxnResponseData> {
    private static final int MAX_PARTITIONS_PER_REQUEST = 2_000;
    private static final int MAX_PER_REQUEST = 200;

    /** A partition that the answer lacks has an unknown outcome. */
    record Item(
            String id,
            Producer sender,
            Set<TopicPartition> partitions,
            boolean joins,
            Consumer<Map<TopicPartition, Errors>> answer) {}

    @Override
    public Class<AddPartitionsToTxnResponseData> replyType() {
        return AddPartitionsToTxnResponseData.class;
    }

    /** A request names each id once. */
    @Override
    public ApiMessage pack(Deque<Item> waiting, List<Item> taken) {
        AddPartitionsToTxnRequestData request = new AddPartitionsToTxnRequestData();
        int partitions = 0;
        while (!waiting.isEmpty()
                && partitions < MAX_PARTITIONS_PER_REQUEST
                && taken.size() < MAX_PER_REQUEST
                && request.transactions().find(waiting.element().id()) == null) {
            Item item = waiting.remove();
            taken.add(item);
            partitions += item.partitions().size();
            AddPartitionsToTxnTransaction asked = new AddPartitionsToTxnTransaction()
                    .setTransactionalId(item.id())
                    .setProducerId(item.sender().id())
                    .setProducerEpoch(item.sender().epoch())
                    .setVerifyOnly(!item.joins());
            Multimaps.index(item.partitions(), TopicPartition::topic)
                    .asMap()
                    .forEach((topic, ofTopic) -> asked.topics()
                            .add(new AddPartitionsToTxnTopic()
                                    .setName(topic)
                                    .setPartitions(ofTopic.stream()
                                            .map(TopicPartition::partition)
                                            .toList())));
            request.transactions().add(asked);
        }
        return request;
    }

    @Override
    public void unpack(List<Item> taken, @Nullable AddPartitionsToTxnResponseData reply) {
        for (Item item : taken) {
            Map<TopicPartition, Errors> errors = new HashMap<>();
            AddPartitionsToTxnResult result =
                    reply == null ? null : reply.resultsByTransaction().find(item.id());
            if (result != null) {
                result.topicResults()
                        .forEach(topic -> topic.resultsByPartition()
                                .forEach(answer -> errors.put(
                                        new TopicPartition(topic.name(), answer.partitionIndex()),
                                        Errors.forCode(answer.partitionErrorCode()))));
            }
            if (reply != null && reply.errorCode() != Errors.NONE.code()) {
                item.partitions().forEach(partition -> errors.put(partition, Errors.forCode(reply.errorCode())));
            }
            item.answer().accept(errors);
        }
    }
}
