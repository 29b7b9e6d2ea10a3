package io.klamm.controller.partitions;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.klamm.config.LiveConfig;
import io.klamm.controller.plan.Reassignment;
import io.klamm.controller.plan.RequestPlan;
import io.klamm.controller.plan.TopicRules;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.metadata.Assignment;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Outcome;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.TopicNode;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.AlterPartitionReassignmentsRequestData;
import org.apache.kafka.common.message.AlterPartitionReassignmentsRequestData.ReassignablePartition;
import org.apache.kafka.common.message.AlterPartitionReassignmentsRequestData.ReassignableTopic;
import org.apache.kafka.common.message.AlterPartitionReassignmentsResponseData;
import org.apache.kafka.common.message.AlterPartitionReassignmentsResponseData.ReassignablePartitionResponse;
import org.apache.kafka.common.message.AlterPartitionReassignmentsResponseData.ReassignableTopicResponse;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AlterPartitionReassignmentsRequest;

/** Begins, redirects and cancels moves of partitions between brokers. The controller ends them. */
@Serves(api = ApiKeys.ALTER_PARTITION_REASSIGNMENTS, minVersion = 0, maxVersion = 1)
public final class AlterReassignmentsHandler
        implements ApiHandler<AlterPartitionReassignmentsRequestData, AlterPartitionReassignmentsResponseData> {
    /** Partitions of one topic that are written together. Of two targets for one partition, the later counts. */
    private record Item(String topic, List<ReassignablePartition> partitions) {}

    private final AdminWriter writer;
    private final LiveConfig config;

    @Inject
    AlterReassignmentsHandler(AdminWriter writer, LiveConfig config) {
        this.writer = writer;
        this.config = config;
    }

    @Override
    public CompletionStage<AlterPartitionReassignmentsResponseData> handle(
            Caller caller, AlterPartitionReassignmentsRequestData request) {
        if (!caller.access().mayOnCluster(AclOperation.ALTER)) {
            return completedFuture(
                    (AlterPartitionReassignmentsResponseData) new AlterPartitionReassignmentsRequest.Builder(request)
                            .build(caller.apiVersion())
                            .getErrorResponse(Errors.CLUSTER_AUTHORIZATION_FAILED.exception())
                            .data());
        }
        Map<String, Map<Integer, ReassignablePartition>> byTopic = new LinkedHashMap<>();
        for (ReassignableTopic topic : request.topics()) {
            Map<Integer, ReassignablePartition> byIndex =
                    byTopic.computeIfAbsent(topic.name(), name -> new LinkedHashMap<>());
            topic.partitions().forEach(partition -> byIndex.put(partition.partitionIndex(), partition));
        }
        List<Item> items = new ArrayList<>();
        byTopic.forEach((topic, byIndex) -> Iterables.partition(byIndex.values(), Reassignment.MAX_PARTITIONS)
                .forEach(part -> items.add(new Item(topic, part))));
        boolean mayResize = request.allowReplicationFactorChange();
        return writer.<Item, Map<Integer, Refusal>>run(
                        items,
                        new AdminWriter.Mode(false, request.timeoutMs()),
                        mirror -> item -> plan(mirror, item, byTopic, mayResize))
                .thenApply(outcomes -> answer(items, outcomes).setAllowReplicationFactorChange(mayResize));
    }

    private AdminWriter.Change<Map<Integer, Refusal>> plan(
            Mirror mirror, Item item, Map<String, Map<Integer, ReassignablePartition>> all, boolean mayResize) {
        StoredTopic topic = mirror.topic(item.topic());
        TopicNode node = topic.assignment();
        if (node == null || topic.isDeletionRequested()) {
            throw new Refusal(
                    Errors.UNKNOWN_TOPIC_OR_PARTITION, "The topic does not exist, or is marked for deletion.");
        }
        Reassignment moves = new Reassignment(
                topic, node, mirror.members(), TopicRules.lazily(mirror, topic.name(), config.current()));
        Map<Integer, Refusal> refusals = new HashMap<>();
        for (ReassignablePartition partition : item.partitions()) {
            try {
                moves.moveTo(partition.partitionIndex(), targetOf(partition, node, mirror.image(), mayResize));
            } catch (Refusal refusal) {
                refusals.put(partition.partitionIndex(), refusal);
            }
        }
        List<Write> writes = new ArrayList<>(moves.writes());
        if (!writes.isEmpty()) {
            writes.addAll(RequestPlan.withdrawal(
                    mirror, old -> all.getOrDefault(old.topic(), Map.of()).containsKey(old.partition())));
        }
        return new AdminWriter.Change<>(writes, refusals);
    }

    private static List<Integer> targetOf(
            ReassignablePartition asked, TopicNode node, ClusterImage image, boolean mayResize) {
        if (asked.partitionIndex() < 0
                || asked.partitionIndex() >= node.replicas().size()) {
            throw new Refusal(Errors.UNKNOWN_TOPIC_OR_PARTITION, "The partition does not exist.");
        }
        Assignment now = node.assignment(asked.partitionIndex());
        List<Integer> target = asked.replicas();
        if (target == null) {
            if (!now.isMoving()) {
                throw new Refusal(Errors.NO_REASSIGNMENT_IN_PROGRESS, Errors.NO_REASSIGNMENT_IN_PROGRESS.message());
            }
            return now.origin();
        }
        if (!Reassignment.isValid(target)) {
            throw new Refusal(
                    Errors.INVALID_REPLICA_ASSIGNMENT, "The replicas must be one or more distinct broker ids.");
        }
        for (int id : target) {
            if (!now.replicas().contains(id) && !image.brokers().containsKey(id)) {
                throw new Refusal(
                        Errors.INVALID_REPLICA_ASSIGNMENT,
                        "The replicas name broker " + id + ", which is not registered.");
            }
        }
        if (!mayResize && target.size() != now.target().size()) {
            throw new Refusal(
                    Errors.INVALID_REPLICATION_FACTOR,
                    "The replication factor would change from " + now.target().size() + " to " + target.size()
                            + ", which the request does not allow.");
        }
        return target;
    }

    private static AlterPartitionReassignmentsResponseData answer(
            List<Item> items, List<Outcome<Map<Integer, Refusal>>> outcomes) {
        Map<String, ReassignableTopicResponse> byTopic = new LinkedHashMap<>();
        Streams.forEachPair(items.stream(), outcomes.stream(), (item, outcome) -> {
            ReassignableTopicResponse answers =
                    byTopic.computeIfAbsent(item.topic(), topic -> new ReassignableTopicResponse().setName(topic));
            for (ReassignablePartition partition : item.partitions()) {
                Refusal own = outcome.result().orElse(Map.of()).get(partition.partitionIndex());
                answers.partitions()
                        .add(new ReassignablePartitionResponse()
                                .setPartitionIndex(partition.partitionIndex())
                                .setErrorCode((own == null ? outcome.error() : own.error()).code())
                                .setErrorMessage(own == null ? outcome.message() : own.getMessage()));
            }
        });
        return new AlterPartitionReassignmentsResponseData()
                .setErrorMessage(null)
                .setResponses(List.copyOf(byTopic.values()));
    }
}
