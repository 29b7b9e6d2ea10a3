package io.klamm.replica.offsets;

import io.klamm.config.TopicConfig;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.IoThreads;
import io.klamm.replica.partition.DiskWork;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.DeleteRecordsRequestData;
import org.apache.kafka.common.message.DeleteRecordsRequestData.DeleteRecordsPartition;
import org.apache.kafka.common.message.DeleteRecordsRequestData.DeleteRecordsTopic;
import org.apache.kafka.common.message.DeleteRecordsResponseData;
import org.apache.kafka.common.message.DeleteRecordsResponseData.DeleteRecordsPartitionResult;
import org.apache.kafka.common.message.DeleteRecordsResponseData.DeleteRecordsTopicResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.DeleteRecordsRequest;
import org.jspecify.annotations.Nullable;

/** Moves the start of partitions forward, and answers once every replica that is up has followed. */
@Serves(api = ApiKeys.DELETE_RECORDS, minVersion = 0, maxVersion = 2)
public final class DeleteRecordsHandler implements ApiHandler<DeleteRecordsRequestData, DeleteRecordsResponseData> {
    private final Partitions partitions;
    private final IoThreads ioThreads;

    @Inject
    DeleteRecordsHandler(Partitions partitions, IoThreads ioThreads) {
        this.partitions = partitions;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<DeleteRecordsResponseData> handle(Caller caller, DeleteRecordsRequestData request) {
        DeleteRecordsResponseData reply = new DeleteRecordsResponseData();
        DiskWork deletions = new DiskWork(ioThreads);
        List<CompletableFuture<Void>> replicated = new ArrayList<>();
        offsetsIn(request).forEach((topic, offsets) -> {
            DeleteRecordsTopicResult answers = new DeleteRecordsTopicResult().setName(topic);
            reply.topics().add(answers);
            boolean allowed = caller.access().mayOnTopic(AclOperation.DELETE, topic);
            offsets.forEach((index, offset) -> {
                DeleteRecordsPartitionResult answer = new DeleteRecordsPartitionResult()
                        .setPartitionIndex(index)
                        .setLowWatermark(-1);
                answers.partitions().add(answer);
                Partition partition = partitions.find(TopicRef.named(topic), index);
                if (!allowed) {
                    answer.setErrorCode(Errors.TOPIC_AUTHORIZATION_FAILED.code());
                } else if (partition == null) {
                    answer.setErrorCode(
                            partitions.whyMissing(TopicRef.named(topic), index).code());
                } else {
                    deletions.add(
                            partition.log(),
                            () -> replicated.add(delete(partition, offset, request.timeoutMs(), answer)));
                }
            });
        });
        return deletions
                .thenAnswer(replicated)
                .thenCompose(all -> CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new)))
                .thenApply(done -> reply);
    }

    /** Of two offsets for one partition the later counts, as in Kafka. */
    private static Map<String, Map<Integer, Long>> offsetsIn(DeleteRecordsRequestData request) {
        Map<String, Map<Integer, Long>> offsets = new LinkedHashMap<>();
        for (DeleteRecordsTopic topic : request.topics()) {
            for (DeleteRecordsPartition partition : topic.partitions()) {
                offsets.computeIfAbsent(topic.name(), unused -> new LinkedHashMap<>())
                        .put(partition.partitionIndex(), partition.offset());
            }
        }
        return offsets;
    }

    private static CompletableFuture<Void> delete(
            Partition partition, long asked, int timeoutMs, DeleteRecordsPartitionResult answer) {
        Leading leading = partition.leading();
        long offset =
                asked == DeleteRecordsRequest.HIGH_WATERMARK ? partition.log().highWatermark() : asked;
        Errors refusal = check(partition, leading, offset);
        CompletableFuture<Errors> outcome = new CompletableFuture<>();
        if (leading != null && refusal == Errors.NONE) {
            leading.deleteRecordsBefore(offset, timeoutMs, outcome::complete);
        } else {
            outcome.complete(refusal);
        }
        return outcome.thenAccept(error -> answer.setErrorCode(error.code())
                .setLowWatermark(leading != null && error == Errors.NONE ? leading.lowWatermark() : -1));
    }

    private static Errors check(Partition partition, @Nullable Leading leading, long offset) {
        if (Topic.isInternal(partition.id().topic())) {
            return Errors.INVALID_TOPIC_EXCEPTION;
        }
        Errors error = partition.checkLeader(leading, Partition.NO_EPOCH);
        if (error != Errors.NONE) {
            return error;
        }
        TopicConfig config = partition.log().config();
        if (config.compact() && !config.delete()) {
            return Errors.POLICY_VIOLATION;
        }
        return offset < 0 ? Errors.OFFSET_OUT_OF_RANGE : Errors.NONE;
    }
}
