package io.klamm.controller.partitions;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Streams;
import io.klamm.config.LiveConfig;
import io.klamm.controller.plan.Election;
import io.klamm.controller.plan.TopicRules;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.metadata.Images;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Outcome;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.znode.StateNode;
import io.klamm.metadata.znode.TopicNode;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ElectLeadersRequestData;
import org.apache.kafka.common.message.ElectLeadersResponseData;
import org.apache.kafka.common.message.ElectLeadersResponseData.PartitionResult;
import org.apache.kafka.common.message.ElectLeadersResponseData.ReplicaElectionResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Moves leaderships to the first replicas, or gives partitions without a leader one that may lack records. */
@Serves(api = ApiKeys.ELECT_LEADERS, minVersion = 0, maxVersion = 2)
public final class ElectLeadersHandler implements ApiHandler<ElectLeadersRequestData, ElectLeadersResponseData> {
    private final AdminWriter writer;
    private final LiveConfig config;
    private final Images images;

    @Inject
    ElectLeadersHandler(AdminWriter writer, LiveConfig config, Images images) {
        this.writer = writer;
        this.config = config;
        this.images = images;
    }

    @Override
    public CompletionStage<ElectLeadersResponseData> handle(Caller caller, ElectLeadersRequestData request) {
        if (!caller.access().mayOnCluster(AclOperation.ALTER)) {
            return completedFuture(denial(request, caller.apiVersion()));
        }
        boolean preferred = request.electionType() == ElectionType.PREFERRED.value;
        if (!preferred && request.electionType() != ElectionType.UNCLEAN.value) {
            return completedFuture(new ElectLeadersResponseData().setErrorCode(Errors.INVALID_REQUEST.code()));
        }
        boolean all = request.topicPartitions() == null;
        Stream<TopicPartition> named = all
                ? images.current().topics().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> new TopicPartition(topic.name(), partition.index())))
                : namedIn(request);
        List<TopicPartition> partitions = named.distinct().toList();
        return writer.<TopicPartition, StateNode>run(
                        partitions,
                        new AdminWriter.Mode(false, request.timeoutMs()),
                        mirror -> partition -> plan(mirror, partition, preferred))
                .thenApply(outcomes -> answer(partitions, outcomes, all));
    }

    /** Version 0 has no error but those of the partitions. */
    private static ElectLeadersResponseData denial(ElectLeadersRequestData request, short version) {
        Errors error = Errors.CLUSTER_AUTHORIZATION_FAILED;
        List<TopicPartition> named = request.topicPartitions() == null
                ? List.of()
                : namedIn(request).distinct().toList();
        return answer(named, Collections.nCopies(named.size(), Outcome.refused(Refusal.of(error))), /* all= */ false)
                .setErrorCode(version == 0 ? Errors.NONE.code() : error.code());
    }

    private static Stream<TopicPartition> namedIn(ElectLeadersRequestData request) {
        return request.topicPartitions().stream()
                .flatMap(topic -> topic.partitions().stream().map(index -> new TopicPartition(topic.topic(), index)));
    }

    private AdminWriter.Change<StateNode> plan(Mirror mirror, TopicPartition partition, boolean preferred) {
        StoredTopic topic = mirror.topic(partition.topic());
        TopicNode node = topic.assignment();
        if (node == null
                || partition.partition() < 0
                || partition.partition() >= node.replicas().size()) {
            throw new Refusal(Errors.UNKNOWN_TOPIC_OR_PARTITION, "The partition does not exist.");
        }
        if (topic.isDeletionRequested()) {
            throw new Refusal(Errors.INVALID_TOPIC_EXCEPTION, "The topic is marked for deletion.");
        }
        int first = node.replicas().get(partition.partition()).get(0);
        IntPredicate wanted = leader -> preferred ? leader == first : leader != PartitionImage.NO_LEADER;
        Election election = Election.of(
                topic,
                partition.partition(),
                mirror.members(),
                TopicRules.lazily(mirror, topic.name(), config.current()));
        if (election != null
                && wanted.test(election.now().leader())
                && mirror.image().brokers().containsKey(election.now().leader())) {
            throw new Refusal(Errors.ELECTION_NOT_NEEDED, Errors.ELECTION_NOT_NEEDED.message());
        }
        StateNode next = election == null ? null : preferred ? election.preferred() : election.unclean();
        if (election == null || next == null || !wanted.test(next.leader())) {
            throw preferred
                    ? new Refusal(
                            Errors.PREFERRED_LEADER_NOT_AVAILABLE,
                            "The first replica, broker " + first + ", is not in sync or is stopping.")
                    : new Refusal(Errors.ELIGIBLE_LEADERS_NOT_AVAILABLE, "No replica of the partition is up.");
        }
        return new AdminWriter.Change<>(election.writes(next), next);
    }

    /** A request for all partitions hears only of those that needed an election. */
    private static ElectLeadersResponseData answer(
            List<TopicPartition> partitions, List<Outcome<StateNode>> outcomes, boolean all) {
        Map<String, ReplicaElectionResult> byTopic = new LinkedHashMap<>();
        Streams.forEachPair(partitions.stream(), outcomes.stream(), (partition, outcome) -> {
            if (!all || outcome.error() != Errors.ELECTION_NOT_NEEDED) {
                byTopic.computeIfAbsent(partition.topic(), topic -> new ReplicaElectionResult().setTopic(topic))
                        .partitionResult()
                        .add(new PartitionResult()
                                .setPartitionId(partition.partition())
                                .setErrorCode(outcome.error().code())
                                .setErrorMessage(outcome.message()));
            }
        });
        return new ElectLeadersResponseData().setReplicaElectionResults(List.copyOf(byTopic.values()));
    }
}
