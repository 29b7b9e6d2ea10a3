package io.klamm.controller.topics;

import com.google.common.collect.Streams;
import io.klamm.config.Descriptions;
import io.klamm.config.LiveConfig;
import io.klamm.controller.configs.WireCodes;
import io.klamm.controller.policy.Policies;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Duplicates;
import io.klamm.metadata.admin.Outcome;
import io.klamm.metadata.admin.Refusal;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableReplicaAssignment;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopic;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopicConfig;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.CreateTopicsResponseData.CreatableTopicConfigs;
import org.apache.kafka.common.message.CreateTopicsResponseData.CreatableTopicResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;

/** Creates topics, which are usable when it answers. */
@Serves(api = ApiKeys.CREATE_TOPICS, minVersion = 0, maxVersion = 7)
public final class CreateTopicsHandler implements ApiHandler<CreateTopicsRequestData, CreateTopicsResponseData> {
    private final AdminWriter writer;
    private final LiveConfig config;
    private final Policies policies;

    @Inject
    CreateTopicsHandler(AdminWriter writer, LiveConfig config, Policies policies) {
        this.policies = policies;
        this.writer = writer;
        this.config = config;
    }

    @Override
    public CompletionStage<CreateTopicsResponseData> handle(Caller caller, CreateTopicsRequestData request) {
        Set<String> twice = Duplicates.among(request.topics(), CreatableTopic::name);
        Set<String> seen = new HashSet<>();
        List<CreatableTopic> topics = request.topics().stream()
                .filter(topic -> seen.add(topic.name()))
                .toList();
        return writer.<CreatableTopic, Creations.Created>run(
                        topics, new AdminWriter.Mode(request.validateOnly(), request.timeoutMs()), mirror -> {
                            Creations creations = new Creations(mirror, config.current());
                            return topic -> Mutations.counted(
                                    Mutations.meterOf(caller, request.validateOnly()),
                                    topic.name(),
                                    creations.plan(
                                            specOf(topic, twice, caller.access()),
                                            policies,
                                            caller.access()::seesTopic));
                        })
                .thenApplyAsync(
                        outcomes -> {
                            CreateTopicsResponseData reply = new CreateTopicsResponseData();
                            Streams.forEachPair(
                                    topics.stream(),
                                    outcomes.stream(),
                                    (topic, outcome) -> reply.topics()
                                            .add(screened(
                                                    resultOf(topic, outcome, request.validateOnly()),
                                                    caller.access())));
                            return reply;
                        },
                        caller.loop());
    }

    /** Whoever may create a topic need not be allowed to see its settings. */
    private static CreatableTopicResult screened(CreatableTopicResult result, Access access) {
        return access.mayQuietly(AclOperation.DESCRIBE_CONFIGS, ResourceType.TOPIC, result.name())
                ? result
                : result.setConfigs(List.of())
                        .setNumPartitions(-1)
                        .setReplicationFactor((short) -1)
                        .setTopicConfigErrorCode(Errors.TOPIC_AUTHORIZATION_FAILED.code());
    }

    private static TopicSpec specOf(CreatableTopic topic, Set<String> twice, Access access) {
        if (!access.mayCreateTopic(topic.name())) {
            throw Refusal.of(Errors.TOPIC_AUTHORIZATION_FAILED);
        }
        if (twice.contains(topic.name())) {
            throw new Refusal(Errors.INVALID_REQUEST, "The request names this topic more than once.");
        }
        Map<String, String> config = new HashMap<>();
        for (CreatableTopicConfig entry : topic.configs()) {
            if (entry.value() == null) {
                throw new Refusal(
                        Errors.INVALID_CONFIG,
                        "The topic config " + UserText.quote(entry.name()) + " has a null value.");
            }
            config.put(entry.name(), entry.value());
        }
        if (!topic.assignments().isEmpty()
                && (topic.numPartitions() != TopicSpec.DEFAULT || topic.replicationFactor() != TopicSpec.DEFAULT)) {
            throw new Refusal(
                    Errors.INVALID_REQUEST,
                    "Give either an assignment, or a partition count and replication factor, but not both.");
        }
        List<List<Integer>> assignment = new ArrayList<>();
        while (assignment.size() < topic.assignments().size()) {
            CreatableReplicaAssignment next = topic.assignments().find(assignment.size());
            if (next == null) {
                throw new Refusal(
                        Errors.INVALID_REPLICA_ASSIGNMENT,
                        "The assignment lacks partition " + assignment.size()
                                + "; partitions count from 0 with no gaps.");
            }
            assignment.add(next.brokerIds());
        }
        return new TopicSpec(topic.name(), topic.numPartitions(), topic.replicationFactor(), assignment, config);
    }

    private CreatableTopicResult resultOf(CreatableTopic topic, Outcome<Creations.Created> outcome, boolean dryRun) {
        CreatableTopicResult result = new CreatableTopicResult()
                .setName(topic.name())
                .setErrorCode(outcome.error().code())
                .setErrorMessage(outcome.message());
        outcome.result()
                .ifPresent(created -> result.setTopicId(dryRun ? Uuid.ZERO_UUID : created.id())
                        .setNumPartitions(created.assignment().size())
                        .setReplicationFactor(
                                (short) created.assignment().get(0).size())
                        .setConfigs(Descriptions.ofTopic(config.current(), created.config()).stream()
                                .map(key -> new CreatableTopicConfigs()
                                        .setName(key.name())
                                        .setValue(key.value())
                                        .setConfigSource(WireCodes.of(key.source())))
                                .toList()));
        return result;
    }
}
