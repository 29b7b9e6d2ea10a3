package io.klamm.controller.cluster;

import io.klamm.config.LiveConfig;
import io.klamm.controller.topics.AutoTopics;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.security.Access;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.admin.ItemLimit;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseBroker;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Tells clients the brokers, and who leads each partition. A topic that it creates on first use is in the answer. */
@Serves(api = ApiKeys.METADATA, minVersion = 0, maxVersion = 13)
public final class MetadataHandler implements ApiHandler<MetadataRequestData, MetadataResponseData> {
    private static final int FIRST_VERSION_WITH_LISTENER_CODE = 6;
    private static final int FIRST_VERSION_BY_ID = 12;

    /** The rest of a request's missing topics are created when the client asks again. */
    private static final int MAX_CREATED_PER_REQUEST = 100;

    private final Images images;
    private final LocalBroker local;

    private final LiveConfig config;
    private final AutoTopics autoTopics;

    @Inject
    MetadataHandler(Images images, LocalBroker local, LiveConfig config, AutoTopics autoTopics) {

        this.images = images;
        this.local = local;
        this.config = config;
        this.autoTopics = autoTopics;
    }

    @Override
    public CompletionStage<MetadataResponseData> handle(Caller caller, MetadataRequestData request) {
        ClusterImage image = images.current();
        if (request.topics() != null
                && ItemLimit.refuses(caller, request.topics().size(), image)) {
            return CompletableFuture.completedStage(new MetadataResponseData());
        }
        List<String> toCreate = request.topics() == null || !createsTopics(request)
                ? List.of()
                : request.topics().stream()
                        .map(MetadataRequestTopic::name)
                        .filter(name -> name != null && image.topic(name) == null && isCreatable(name))
                        .distinct()
                        .filter(name -> caller.access().seesTopic(name)
                                && caller.access().mayCreateTopic(name))
                        .limit(MAX_CREATED_PER_REQUEST)
                        .toList();
        if (toCreate.isEmpty()) {
            return CompletableFuture.completedStage(answer(caller, request, image, Map.of()));
        }
        return autoTopics
                .createOnFirstUse(toCreate, caller)
                .thenApplyAsync(refused -> answer(caller, request, images.current(), refused), caller.loop());
    }

    private boolean createsTopics(MetadataRequestData request) {
        return request.allowAutoTopicCreation() && config.current().controller().autoCreateTopicsEnable();
    }

    /** An internal topic is made by its coordinator, with that one's settings. */
    private static boolean isCreatable(String name) {
        return Topic.isValid(name) && !Topic.isInternal(name);
    }

    private MetadataResponseData answer(
            Caller caller, MetadataRequestData request, ClusterImage image, Map<String, Errors> refused) {
        Access access = caller.access();
        MetadataResponseData reply = new MetadataResponseData()
                .setClusterId(local.clusterId())
                .setControllerId(image.controllerId())
                .setClusterAuthorizedOperations(
                        request.includeClusterAuthorizedOperations() ? access.operationsOnCluster() : Access.NOT_ASKED);
        for (BrokerImage broker : image.brokers().values()) {
            Endpoint endpoint = broker.endpoint(caller.listenerName());
            if (endpoint != null) {
                reply.brokers()
                        .add(new MetadataResponseBroker()
                                .setNodeId(broker.id())
                                .setHost(endpoint.host())
                                .setPort(endpoint.port())
                                .setRack(broker.rack()));
            }
        }
        if (request.topics() == null
                || (caller.apiVersion() == 0 && request.topics().isEmpty())) {
            image.topics().stream()
                    .filter(topic -> access.seesTopic(topic.name()))
                    .forEach(topic -> reply.topics().add(describe(topic, image, caller, request)));
            return reply;
        }
        Set<Uuid> described = new HashSet<>();
        for (MetadataRequestTopic asked : new LinkedHashSet<>(request.topics())) {
            boolean byId = asked.name() == null
                    || (caller.apiVersion() >= FIRST_VERSION_BY_ID
                            && !asked.topicId().equals(Uuid.ZERO_UUID));
            TopicImage topic = byId ? image.topic(asked.topicId()) : image.topic(asked.name());
            if (byId && caller.apiVersion() < FIRST_VERSION_BY_ID) {
                reply.topics().add(missing("", asked.topicId(), Errors.INVALID_REQUEST));
            } else if (byId && (topic == null || !access.mayOnTopic(AclOperation.DESCRIBE, topic.name()))) {
                reply.topics().add(missing(null, asked.topicId(), Errors.UNKNOWN_TOPIC_ID));
            } else if (!byId && !access.mayOnTopic(AclOperation.DESCRIBE, asked.name())) {
                reply.topics().add(missing(asked.name(), Uuid.ZERO_UUID, Errors.TOPIC_AUTHORIZATION_FAILED));
            } else if (topic == null) {
                reply.topics()
                        .add(missing(
                                asked.name(),
                                Uuid.ZERO_UUID,
                                refused.getOrDefault(asked.name(), errorFor(asked.name(), request, access))));
            } else if (described.add(topic.id())) {
                reply.topics().add(describe(topic, image, caller, request));
            }
        }
        return reply;
    }

    private Errors errorFor(String missingName, MetadataRequestData request, Access access) {
        // A denial of a legal name was audited when the topics to create were chosen.
        if (createsTopics(request)
                && !Topic.isInternal(missingName)
                && !access.mayOnClusterQuietly(AclOperation.CREATE)
                && !access.mayQuietly(AclOperation.CREATE, ResourceType.TOPIC, missingName)) {
            return Errors.TOPIC_AUTHORIZATION_FAILED;
        }
        if (!Topic.isValid(missingName)) {
            return Errors.INVALID_TOPIC_EXCEPTION;
        }
        return createsTopics(request) && isCreatable(missingName)
                ? Errors.LEADER_NOT_AVAILABLE
                : Errors.UNKNOWN_TOPIC_OR_PARTITION;
    }

    private static MetadataResponseTopic missing(@Nullable String name, Uuid id, Errors error) {
        return new MetadataResponseTopic().setName(name).setTopicId(id).setErrorCode(error.code());
    }

    private static MetadataResponseTopic describe(
            TopicImage topic, ClusterImage image, Caller caller, MetadataRequestData request) {
        return new MetadataResponseTopic()
                .setName(topic.name())
                .setTopicId(topic.id())
                .setIsInternal(Topic.isInternal(topic.name()))
                .setTopicAuthorizedOperations(
                        request.includeTopicAuthorizedOperations()
                                ? caller.access().operationsOn(ResourceType.TOPIC, topic.name())
                                : Access.NOT_ASKED)
                .setPartitions(topic.partitions().stream()
                        .map(partition -> describe(topic, partition, image, caller))
                        .toList());
    }

    private static MetadataResponsePartition describe(
            TopicImage topic, PartitionImage partition, ClusterImage image, Caller caller) {
        Reachable reachable = Reachable.of(topic, partition, image, caller.listenerName());
        Errors error =
                reachable.error() == Errors.LISTENER_NOT_FOUND && caller.apiVersion() < FIRST_VERSION_WITH_LISTENER_CODE
                        ? Errors.LEADER_NOT_AVAILABLE
                        : reachable.error();
        return new MetadataResponsePartition()
                .setPartitionIndex(partition.index())
                .setErrorCode(error.code())
                .setLeaderId(reachable.leader())
                .setLeaderEpoch(partition.leaderEpoch())
                .setReplicaNodes(partition.replicas())
                .setIsrNodes(partition.isr())
                .setOfflineReplicas(reachable.offline());
    }
}
