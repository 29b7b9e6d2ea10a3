package io.klamm.replica.txn;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.IoThreads;
import io.klamm.log.ActiveProducer;
import io.klamm.replica.partition.DiskWork;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.DescribeProducersRequestData;
import org.apache.kafka.common.message.DescribeProducersResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Tells what a replica remembers of its producers, by which a transaction that hangs is found (KIP-664). */
@Serves(api = ApiKeys.DESCRIBE_PRODUCERS, minVersion = 0, maxVersion = 0)
public final class DescribeProducersHandler
        implements ApiHandler<DescribeProducersRequestData, DescribeProducersResponseData> {
    private final Partitions partitions;
    private final IoThreads ioThreads;

    @Inject
    DescribeProducersHandler(Partitions partitions, IoThreads ioThreads) {
        this.partitions = partitions;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<DescribeProducersResponseData> handle(Caller caller, DescribeProducersRequestData request) {
        // Each partition once, so that the reply is no larger than the producers' state.
        SetMultimap<String, Integer> named = LinkedHashMultimap.create();
        request.topics().forEach(topic -> named.putAll(topic.name(), topic.partitionIndexes()));
        DescribeProducersResponseData reply = new DescribeProducersResponseData();
        DiskWork reads = new DiskWork(ioThreads);
        named.asMap().forEach((topic, indexes) -> {
            boolean allowed = caller.access().mayOnTopic(AclOperation.READ, topic);
            reply.topics()
                    .add(new DescribeProducersResponseData.TopicResponse()
                            .setName(topic)
                            .setPartitions(indexes.stream()
                                    .map(index -> describe(topic, index, allowed, reads))
                                    .toList()));
        });
        return reads.thenAnswer(reply);
    }

    private DescribeProducersResponseData.PartitionResponse describe(
            String topic, int index, boolean allowed, DiskWork reads) {
        DescribeProducersResponseData.PartitionResponse answer =
                new DescribeProducersResponseData.PartitionResponse().setPartitionIndex(index);
        if (!allowed) {
            return answer.setErrorCode(Errors.TOPIC_AUTHORIZATION_FAILED.code());
        }
        Partition partition = partitions.find(TopicRef.named(topic), index);
        if (partition == null) {
            return answer.setErrorCode((Topic.isValid(topic)
                            ? partitions.whyMissing(TopicRef.named(topic), index)
                            : Errors.INVALID_TOPIC_EXCEPTION)
                    .code());
        }
        if (!partition.log().isOnline()) {
            return answer.setErrorCode(Errors.KAFKA_STORAGE_ERROR.code());
        }
        reads.add(
                partition.log(),
                () -> answer.setActiveProducers(partition.log().producers().stream()
                        .map(DescribeProducersHandler::describe)
                        .toList()));
        return answer;
    }

    private static DescribeProducersResponseData.ProducerState describe(ActiveProducer producer) {
        return new DescribeProducersResponseData.ProducerState()
                .setProducerId(producer.id())
                .setProducerEpoch(producer.epoch())
                .setLastSequence(producer.lastSequence())
                .setLastTimestamp(producer.lastSeenMs())
                .setCoordinatorEpoch(producer.coordinatorEpoch())
                .setCurrentTxnStartOffset(producer.transactionFirstOffset());
    }
}
