package io.klamm.txn.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Maps;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import io.klamm.txn.state.Producer;
import io.klamm.txn.state.Transactions;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData.AddPartitionsToTxnTopic;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData.AddPartitionsToTxnTransaction;
import org.apache.kafka.common.message.AddPartitionsToTxnResponseData;
import org.apache.kafka.common.message.AddPartitionsToTxnResponseData.AddPartitionsToTxnPartitionResult;
import org.apache.kafka.common.message.AddPartitionsToTxnResponseData.AddPartitionsToTxnResult;
import org.apache.kafka.common.message.AddPartitionsToTxnResponseData.AddPartitionsToTxnTopicResult;
import org.apache.kafka.common.message.AddPartitionsToTxnResponseData.AddPartitionsToTxnTopicResultCollection;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Adds partitions to a client's transaction. From version 4 on it serves other brokers, who may only want to know. */
@Serves(api = ApiKeys.ADD_PARTITIONS_TO_TXN, minVersion = 0, maxVersion = 5)
public final class AddPartitionsToTxnHandler
        implements ApiHandler<AddPartitionsToTxnRequestData, AddPartitionsToTxnResponseData> {
    private static final int FIRST_WITH_PRODUCER_FENCED = 2;
    private static final int FIRST_FOR_BROKERS = 4;

    private final Transactions transactions;
    private final Images images;

    @Inject
    AddPartitionsToTxnHandler(Transactions transactions, Images images) {
        this.transactions = transactions;
        this.images = images;
    }

    @Override
    public CompletionStage<AddPartitionsToTxnResponseData> handle(
            Caller caller, AddPartitionsToTxnRequestData request) {
        short version = caller.apiVersion();
        if (version < FIRST_FOR_BROKERS) {
            Producer sender = new Producer(request.v3AndBelowProducerId(), request.v3AndBelowProducerEpoch());
            String id = request.v3AndBelowTransactionalId();
            Access access = caller.access();
            boolean ownsId = access.mayOnTransaction(AclOperation.WRITE, id);
            Function<String, Errors> denials = topic -> ownsId
                    ? access.objectionOnTopic(AclOperation.WRITE, topic, /* namedById= */ false)
                    : Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED;
            if (!ownsId
                    && request.v3AndBelowTopics().stream()
                            .allMatch(topic -> topic.partitions().isEmpty())) {
                return completedFuture(new AddPartitionsToTxnResponseData());
            }
            return add(id, sender, request.v3AndBelowTopics(), denials, true, version)
                    .thenApply(topics -> new AddPartitionsToTxnResponseData().setResultsByTopicV3AndBelow(topics));
        }
        if (!caller.access().mayOnCluster(AclOperation.CLUSTER_ACTION)) {
            return completedFuture(
                    new AddPartitionsToTxnResponseData().setErrorCode(Errors.CLUSTER_AUTHORIZATION_FAILED.code()));
        }
        Map<String, CompletableFuture<AddPartitionsToTxnTopicResultCollection>> answers = new LinkedHashMap<>();
        for (AddPartitionsToTxnTransaction asked : request.transactions()) {
            answers.computeIfAbsent(
                    asked.transactionalId(),
                    id -> add(
                                    id,
                                    new Producer(asked.producerId(), asked.producerEpoch()),
                                    asked.topics(),
                                    topic -> Errors.NONE,
                                    !asked.verifyOnly(),
                                    version)
                            .toCompletableFuture());
        }
        return CompletableFuture.allOf(answers.values().toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> {
                    AddPartitionsToTxnResponseData reply = new AddPartitionsToTxnResponseData();
                    answers.forEach((id, topics) -> reply.resultsByTransaction()
                            .add(new AddPartitionsToTxnResult()
                                    .setTransactionalId(id)
                                    .setTopicResults(topics.join())));
                    return reply;
                });
    }

    /** All or none. */
    private CompletionStage<AddPartitionsToTxnTopicResultCollection> add(
            String id,
            Producer sender,
            Collection<AddPartitionsToTxnTopic> topics,
            Function<String, Errors> denials,
            boolean joins,
            short version) {
        Set<TopicPartition> partitions = new LinkedHashSet<>();
        topics.forEach(topic ->
                topic.partitions().forEach(index -> partitions.add(new TopicPartition(topic.name(), index))));
        ClusterImage image = images.current();
        Map<String, Errors> denied = new HashMap<>();
        Map<TopicPartition, Errors> objections = Maps.toMap(partitions, partition -> {
            Errors denial = denied.computeIfAbsent(partition.topic(), denials);
            TopicImage topic = image.topic(partition.topic());
            return denial != Errors.NONE || (topic != null && topic.partition(partition.partition()) != null)
                    ? denial
                    : Errors.UNKNOWN_TOPIC_OR_PARTITION;
        });
        CompletionStage<Map<TopicPartition, Errors>> errors =
                objections.values().stream().allMatch(error -> error == Errors.NONE)
                        ? transactions.check(id, sender, partitions, joins)
                        : completedFuture(Maps.transformValues(
                                objections, error -> error == Errors.NONE ? Errors.OPERATION_NOT_ATTEMPTED : error));
        return errors.thenApply(byPartition -> answer(byPartition, version));
    }

    private static AddPartitionsToTxnTopicResultCollection answer(Map<TopicPartition, Errors> errors, short version) {
        Map<String, AddPartitionsToTxnTopicResult> byTopic = new LinkedHashMap<>();
        errors.forEach((partition, error) -> byTopic.computeIfAbsent(
                        partition.topic(), name -> new AddPartitionsToTxnTopicResult().setName(name))
                .resultsByPartition()
                .add(new AddPartitionsToTxnPartitionResult()
                        .setPartitionIndex(partition.partition())
                        .setPartitionErrorCode(OldClients.code(error, version, FIRST_WITH_PRODUCER_FENCED))));
        return new AddPartitionsToTxnTopicResultCollection(byTopic.values());
    }
}
