package io.klamm.replica.offsets;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.log.EpochEnd;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData.OffsetForLeaderPartition;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData.OffsetForLeaderTopic;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData.OffsetForLeaderTopicResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Tells where a leader epoch ends, by which a consumer finds out that records it has read were cut (KIP-320). */
@Serves(api = ApiKeys.OFFSET_FOR_LEADER_EPOCH, minVersion = 2, maxVersion = 4)
public final class EpochEndHandler
        implements ApiHandler<OffsetForLeaderEpochRequestData, OffsetForLeaderEpochResponseData> {
    private final Partitions partitions;

    @Inject
    EpochEndHandler(Partitions partitions) {
        this.partitions = partitions;
    }

    @Override
    public CompletionStage<OffsetForLeaderEpochResponseData> handle(
            Caller caller, OffsetForLeaderEpochRequestData request) {
        OffsetForLeaderEpochResponseData reply = new OffsetForLeaderEpochResponseData();
        boolean isBroker = caller.access().mayOnClusterQuietly(AclOperation.CLUSTER_ACTION);
        for (OffsetForLeaderTopic topic : request.topics()) {
            boolean allowed = isBroker || caller.access().mayOnTopic(AclOperation.DESCRIBE, topic.topic());
            reply.topics()
                    .add(new OffsetForLeaderTopicResult()
                            .setTopic(topic.topic())
                            .setPartitions(topic.partitions().stream()
                                    .map(asked -> allowed
                                            ? answer(TopicRef.named(topic.topic()), asked)
                                            : new OffsetForLeaderEpochResponseData.EpochEndOffset()
                                                    .setPartition(asked.partition())
                                                    .setErrorCode(Errors.TOPIC_AUTHORIZATION_FAILED.code()))
                                    .toList()));
        }
        return completedFuture(reply);
    }

    private OffsetForLeaderEpochResponseData.EpochEndOffset answer(TopicRef topic, OffsetForLeaderPartition asked) {
        Partition partition = partitions.find(topic, asked.partition());
        Errors error = partition == null
                ? partitions.whyMissing(topic, asked.partition())
                : partition.checkLeader(partition.leading(), asked.currentLeaderEpoch());
        EpochEnd shown = partition != null && error == Errors.NONE
                ? partition.log().endOfEpoch(asked.leaderEpoch())
                : EpochEnd.UNKNOWN;
        return new OffsetForLeaderEpochResponseData.EpochEndOffset()
                .setPartition(asked.partition())
                .setErrorCode(error.code())
                .setLeaderEpoch(shown.leaderEpoch())
                .setEndOffset(shown.endOffset());
    }
}
