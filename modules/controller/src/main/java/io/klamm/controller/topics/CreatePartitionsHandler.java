package io.klamm.controller.topics;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.quota.Meter;
import io.klamm.core.text.UserText;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Duplicates;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.CreatePartitionsRequestData.CreatePartitionsAssignment;
import org.apache.kafka.common.message.CreatePartitionsRequestData.CreatePartitionsTopic;
import org.apache.kafka.common.message.CreatePartitionsResponseData;
import org.apache.kafka.common.message.CreatePartitionsResponseData.CreatePartitionsTopicResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Adds partitions to topics. */
@Serves(api = ApiKeys.CREATE_PARTITIONS, minVersion = 0, maxVersion = 3)
public final class CreatePartitionsHandler
        implements ApiHandler<CreatePartitionsRequestData, CreatePartitionsResponseData> {
    private final AdminWriter writer;

    @Inject
    CreatePartitionsHandler(AdminWriter writer) {
        this.writer = writer;
    }

    @Override
    public CompletionStage<CreatePartitionsResponseData> handle(Caller caller, CreatePartitionsRequestData request) {
        Set<String> twice = Duplicates.among(request.topics(), CreatePartitionsTopic::name);
        Set<String> seen = new HashSet<>();
        List<CreatePartitionsTopic> topics = request.topics().stream()
                .filter(topic -> seen.add(topic.name()))
                .toList();
        return writer.<CreatePartitionsTopic, Uuid>run(
                        topics, new AdminWriter.Mode(request.validateOnly(), request.timeoutMs()), mirror -> {
                            PartitionRules rules = new PartitionRules(mirror.image());
                            return topic -> {
                                if (!caller.access().mayOnTopic(AclOperation.ALTER, topic.name())) {
                                    throw Refusal.of(Errors.TOPIC_AUTHORIZATION_FAILED);
                                }
                                if (twice.contains(topic.name())) {
                                    throw new Refusal(
                                            Errors.INVALID_REQUEST, "The request names this topic more than once.");
                                }
                                return plan(
                                        mirror.topic(topic.name()),
                                        topic,
                                        rules,
                                        Mutations.meterOf(caller, request.validateOnly()));
                            };
                        })
                .thenApply(outcomes -> new CreatePartitionsResponseData()
                        .setResults(Streams.zip(
                                        topics.stream(),
                                        outcomes.stream(),
                                        (topic, outcome) -> new CreatePartitionsTopicResult()
                                                .setName(topic.name())
                                                .setErrorCode(outcome.error().code())
                                                .setErrorMessage(outcome.message()))
                                .toList()));
    }

    static AdminWriter.Change<Uuid> plan(
            StoredTopic stored, CreatePartitionsTopic asked, PartitionRules rules, Meter meter) {
        TopicNode node = stored.assignment();
        Uuid id = stored.id();
        if (node == null || id == null || node.replicas().isEmpty()) {
            throw new Refusal(
                    Errors.UNKNOWN_TOPIC_OR_PARTITION,
                    "The topic " + UserText.quote(asked.name()) + " does not exist.");
        }
        if (stored.isDeletionRequested()) {
            throw new Refusal(Errors.INVALID_TOPIC_EXCEPTION, "The topic is marked for deletion.");
        }
        int present = node.replicas().size();
        if (asked.count() <= present) {
            throw new Refusal(
                    Errors.INVALID_PARTITIONS,
                    "The topic already has " + present + " partition(s), so it cannot grow to " + asked.count() + ".");
        }
        int more = asked.count() - present;
        if (asked.assignments() != null && asked.assignments().size() != more) {
            throw new Refusal(
                    Errors.INVALID_REPLICA_ASSIGNMENT,
                    "There are " + asked.assignments().size() + " assignment(s) for " + more + " new partition(s).");
        }
        int replicationFactor = node.assignment(0).target().size();
        List<List<Integer>> replicas = new ArrayList<>(node.replicas());
        replicas.addAll(
                asked.assignments() == null
                        ? rules.place(more, replicationFactor, node.replicas())
                        : rules.accept(
                                Lists.transform(asked.assignments(), CreatePartitionsAssignment::brokerIds),
                                replicationFactor));
        Mutations.count(meter, asked.name(), more);
        return new AdminWriter.Change<>(
                List.of(
                        stored.guard(),
                        stored.put(
                                Znodes.topic(asked.name()),
                                node.withId(id).withReplicas(replicas).text())),
                later -> {
                    TopicImage topic = later.image().topic(id);
                    return topic == null || (topic.partitions().size() >= asked.count() && Creations.isUsable(topic));
                },
                id);
    }
}
