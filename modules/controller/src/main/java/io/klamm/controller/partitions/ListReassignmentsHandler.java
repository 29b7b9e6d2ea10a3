package io.klamm.controller.partitions;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.admin.AdminWriter;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ListPartitionReassignmentsRequestData;
import org.apache.kafka.common.message.ListPartitionReassignmentsResponseData;
import org.apache.kafka.common.message.ListPartitionReassignmentsResponseData.OngoingPartitionReassignment;
import org.apache.kafka.common.message.ListPartitionReassignmentsResponseData.OngoingTopicReassignment;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Tells which partitions are moving. It looks at an image that shows every move which was begun before. */
@Serves(api = ApiKeys.LIST_PARTITION_REASSIGNMENTS, minVersion = 0, maxVersion = 0)
public final class ListReassignmentsHandler
        implements ApiHandler<ListPartitionReassignmentsRequestData, ListPartitionReassignmentsResponseData> {
    private final AdminWriter writer;

    @Inject
    ListReassignmentsHandler(AdminWriter writer) {
        this.writer = writer;
    }

    @Override
    public CompletionStage<ListPartitionReassignmentsResponseData> handle(
            Caller caller, ListPartitionReassignmentsRequestData request) {
        if (!caller.access().mayOnCluster(AclOperation.DESCRIBE)) {
            return completedFuture(new ListPartitionReassignmentsResponseData()
                    .setErrorCode(Errors.CLUSTER_AUTHORIZATION_FAILED.code())
                    .setErrorMessage(Errors.CLUSTER_AUTHORIZATION_FAILED.message()));
        }
        return writer.<ListPartitionReassignmentsRequestData, List<OngoingTopicReassignment>>run(
                        List.of(request),
                        new AdminWriter.Mode(true, 0),
                        mirror -> asked -> new AdminWriter.Change<>(List.of(), moves(mirror.image(), asked)))
                .thenApply(outcomes -> new ListPartitionReassignmentsResponseData()
                        .setErrorCode(outcomes.get(0).error().code())
                        .setErrorMessage(outcomes.get(0).message())
                        .setTopics(outcomes.get(0).result().orElse(List.of())));
    }

    private static List<OngoingTopicReassignment> moves(
            ClusterImage image, ListPartitionReassignmentsRequestData request) {
        SetMultimap<String, Integer> asked = HashMultimap.create();
        if (request.topics() != null) {
            request.topics().forEach(topic -> asked.putAll(topic.name(), topic.partitionIndexes()));
        }
        return image.topics().stream()
                .map(topic -> new OngoingTopicReassignment()
                        .setName(topic.name())
                        .setPartitions(topic.partitions().stream()
                                .filter(partition -> partition.assignment().isMoving())
                                .filter(partition -> request.topics() == null
                                        || asked.containsEntry(topic.name(), partition.index()))
                                .map(ListReassignmentsHandler::describe)
                                .toList()))
                .filter(topic -> !topic.partitions().isEmpty())
                .toList();
    }

    private static OngoingPartitionReassignment describe(PartitionImage partition) {
        return new OngoingPartitionReassignment()
                .setPartitionIndex(partition.index())
                .setReplicas(partition.replicas())
                .setAddingReplicas(partition.assignment().adding())
                .setRemovingReplicas(partition.assignment().removing());
    }
}
