package io.klamm.coordinator.shard;

import static java.util.concurrent.CompletableFuture.completedStage;
import static java.util.stream.Collectors.toSet;
import static org.apache.kafka.common.protocol.ApiKeys.FIND_COORDINATOR;

import io.klamm.controller.InternalTopics;
import io.klamm.coordinator.machine.CoordinatorSettings.Topic;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.FindCoordinatorResponseData.Coordinator;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FindCoordinatorRequest;
import org.apache.kafka.common.resource.ResourceType;

/** Names the leader of the partition that holds each key. The first request creates the topic, and waits for it. */
@Serves(api = FIND_COORDINATOR, minVersion = 0, maxVersion = 6)
public final class FindCoordinatorHandler
        implements ApiHandler<FindCoordinatorRequestData, FindCoordinatorResponseData> {
    private static final short FIRST_BATCHED_VERSION = 4;

    private final RunningCoordinators coordinators;
    private final InternalTopics internalTopics;
    private final Images images;
    private final KeyPlacement placement;

    @Inject
    FindCoordinatorHandler(
            RunningCoordinators coordinators, InternalTopics internalTopics, Images images, KeyPlacement placement) {
        this.placement = placement;
        this.coordinators = coordinators;
        this.internalTopics = internalTopics;
        this.images = images;
    }

    @Override
    public CompletionStage<FindCoordinatorResponseData> handle(Caller caller, FindCoordinatorRequestData request) {
        Topic topic = coordinators.topicFor(request.keyType());
        if (topic == null) {
            // Clients retry COORDINATOR_NOT_AVAILABLE until they time out, but show this one's message at once.
            String message = unserved(request.keyType());
            return completedStage(answer(caller, request, key -> failed(key, Errors.INVALID_REQUEST, message)));
        }
        boolean ofGroups = request.keyType() == FindCoordinatorRequest.CoordinatorType.GROUP.id();
        List<String> keys =
                caller.apiVersion() >= FIRST_BATCHED_VERSION ? request.coordinatorKeys() : List.of(request.key());
        Set<String> allowed = keys.stream()
                .filter(key -> caller.access()
                        .may(AclOperation.DESCRIBE, ofGroups ? ResourceType.GROUP : ResourceType.TRANSACTIONAL_ID, key))
                .collect(toSet());
        Errors denial = ofGroups ? Errors.GROUP_AUTHORIZATION_FAILED : Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED;
        if (allowed.isEmpty() || images.current().topic(topic.name()) != null) {
            return completedStage(locateAll(caller, request, topic, allowed, denial));
        }
        // A failure is logged where it happens, and shows here as a missing topic.
        return internalTopics
                .ensure(topic.name(), topic.partitions(), topic.replicationFactor(), topic.configs())
                .handleAsync((created, failure) -> locateAll(caller, request, topic, allowed, denial), caller.loop());
    }

    private FindCoordinatorResponseData locateAll(
            Caller caller, FindCoordinatorRequestData request, Topic topic, Set<String> allowed, Errors denial) {
        ClusterImage image = images.current();
        return answer(
                caller,
                request,
                key -> allowed.contains(key)
                        ? locate(image, topic.name(), key, caller.listenerName())
                        : failed(key, denial, denial.message()));
    }

    private Coordinator locate(ClusterImage image, String topicName, String key, String listenerName) {
        TopicImage topic = image.topic(topicName);
        if (topic == null || topic.partitions().isEmpty()) {
            return unavailable(key, topicName + " could not be created yet; the broker's log says why");
        }
        int partition = placement.partitionOf(key, topic);
        BrokerImage leader =
                image.brokers().get(topic.partitions().get(partition).leader());
        if (leader == null) {
            return unavailable(key, topicName + "-" + partition + " has no leader");
        }
        Endpoint endpoint = leader.endpoint(listenerName);
        if (endpoint == null) {
            return unavailable(key, "The coordinator, broker " + leader.id() + ", has no listener " + listenerName);
        }
        return new Coordinator()
                .setKey(key)
                .setNodeId(leader.id())
                .setHost(endpoint.host())
                .setPort(endpoint.port())
                .setErrorMessage(null);
    }

    private static FindCoordinatorResponseData answer(
            Caller caller, FindCoordinatorRequestData request, Function<String, Coordinator> find) {
        if (caller.apiVersion() >= FIRST_BATCHED_VERSION) {
            return new FindCoordinatorResponseData()
                    .setCoordinators(request.coordinatorKeys().stream()
                            .distinct()
                            .map(find)
                            .toList());
        }
        Coordinator only = find.apply(request.key());
        return new FindCoordinatorResponseData()
                .setErrorCode(only.errorCode())
                .setErrorMessage(only.errorMessage())
                .setNodeId(only.nodeId())
                .setHost(only.host())
                .setPort(only.port());
    }

    private static String unserved(byte keyType) {
        return "This broker has no coordinator for key type " + keyType
                + "; groups are type 0, and transactions type 1";
    }

    private static Coordinator unavailable(String key, String message) {
        return failed(key, Errors.COORDINATOR_NOT_AVAILABLE, message);
    }

    private static Coordinator failed(String key, Errors error, String message) {
        return new Coordinator()
                .setKey(key)
                .setNodeId(-1)
                .setHost("")
                .setPort(-1)
                .setErrorCode(error.code())
                .setErrorMessage(message);
    }
}
