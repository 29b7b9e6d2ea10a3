package io.klamm.replica.txn;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.api.TxnMarker;
import io.klamm.replica.Markers;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.WriteTxnMarkersRequestData;
import org.apache.kafka.common.message.WriteTxnMarkersRequestData.WritableTxnMarker;
import org.apache.kafka.common.message.WriteTxnMarkersRequestData.WritableTxnMarkerTopic;
import org.apache.kafka.common.message.WriteTxnMarkersResponseData;
import org.apache.kafka.common.message.WriteTxnMarkersResponseData.WritableTxnMarkerPartitionResult;
import org.apache.kafka.common.message.WriteTxnMarkersResponseData.WritableTxnMarkerResult;
import org.apache.kafka.common.message.WriteTxnMarkersResponseData.WritableTxnMarkerTopicResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Ends transactions in partitions, for their coordinator or for an operator who aborts one that hangs. */
@Serves(api = ApiKeys.WRITE_TXN_MARKERS, minVersion = 1, maxVersion = 2)
public final class WriteTxnMarkersHandler
        implements ApiHandler<WriteTxnMarkersRequestData, WriteTxnMarkersResponseData> {
    private static final int FIRST_WITH_NEW_EPOCHS = 2;

    private final Markers markers;

    @Inject
    WriteTxnMarkersHandler(Markers markers) {
        this.markers = markers;
    }

    @Override
    public CompletionStage<WriteTxnMarkersResponseData> handle(Caller caller, WriteTxnMarkersRequestData request) {
        boolean allowed = caller.access().mayOnClusterQuietly(AclOperation.ALTER)
                || caller.access().mayOnCluster(AclOperation.CLUSTER_ACTION);
        WriteTxnMarkersResponseData reply = new WriteTxnMarkersResponseData();
        List<CompletableFuture<?>> writes = new ArrayList<>();
        for (WritableTxnMarker asked : request.markers()) {
            TxnMarker marker = new TxnMarker(
                    asked.producerId(),
                    asked.producerEpoch(),
                    asked.transactionResult(),
                    asked.coordinatorEpoch(),
                    asked.transactionVersion() >= FIRST_WITH_NEW_EPOCHS);
            WritableTxnMarkerResult result = new WritableTxnMarkerResult().setProducerId(asked.producerId());
            reply.markers().add(result);
            for (WritableTxnMarkerTopic topic : asked.topics()) {
                WritableTxnMarkerTopicResult answers = new WritableTxnMarkerTopicResult().setName(topic.name());
                result.topics().add(answers);
                for (int index : new LinkedHashSet<>(topic.partitionIndexes())) {
                    WritableTxnMarkerPartitionResult answer =
                            new WritableTxnMarkerPartitionResult().setPartitionIndex(index);
                    answers.partitions().add(answer);
                    writes.add(write(new TopicPartition(topic.name(), index), marker, allowed)
                            .thenAccept(error -> answer.setErrorCode(error.code()))
                            .toCompletableFuture());
                }
            }
        }
        return CompletableFuture.allOf(writes.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> reply);
    }

    private CompletionStage<Errors> write(TopicPartition partition, TxnMarker marker, boolean allowed) {
        if (!allowed) {
            return completedFuture(Errors.CLUSTER_AUTHORIZATION_FAILED);
        }
        return marker.producerId() < 0 || marker.producerEpoch() < 0
                ? completedFuture(Errors.INVALID_REQUEST)
                : markers.write(partition, marker);
    }
}
