package io.klamm.group.consumer;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedStage;
import static org.apache.kafka.common.protocol.ApiKeys.CONSUMER_GROUP_HEARTBEAT;

import com.google.common.base.Strings;
import io.klamm.coordinator.format.ClientPattern;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.core.text.UserText;
import io.klamm.group.state.ClientNames;
import io.klamm.group.state.Groups;
import io.klamm.group.state.ReplyRoom;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatRequestData;
import org.apache.kafka.common.message.ConsumerGroupHeartbeatResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The one request of a consumer group's member: it joins, subscribes, learns and confirms its partitions, and leaves. */
@Serves(api = CONSUMER_GROUP_HEARTBEAT, minVersion = 0, maxVersion = 1)
public final class ConsumerGroupHeartbeatHandler
        implements ApiHandler<ConsumerGroupHeartbeatRequestData, ConsumerGroupHeartbeatResponseData> {
    private static final Refusal SWITCHED_OFF =
            new Refusal(Errors.UNSUPPORTED_VERSION, "group.coordinator.rebalance.protocols lacks consumer.");

    /** KIP-1082. */
    private static final short FIRST_WITH_OWN_ID = 1;

    private final Groups groups;
    private final ReplyRoom room;
    private final ConsumerRules rules;

    @Inject
    ConsumerGroupHeartbeatHandler(Groups groups, ReplyRoom room, ConsumerRules rules) {
        this.groups = groups;
        this.room = room;
        this.rules = rules;
    }

    @Override
    public CompletionStage<ConsumerGroupHeartbeatResponseData> handle(
            Caller caller, ConsumerGroupHeartbeatRequestData request) {
        Access access = caller.access();
        if (!access.mayOnGroup(AclOperation.READ, request.groupId())) {
            return completedStage(refused(Errors.GROUP_AUTHORIZATION_FAILED));
        }
        Refusal refusal = objection(request, caller.apiVersion());
        if (refusal != null) {
            return completedStage(Beating.refused(refusal));
        }
        if (!topics(request).stream().allMatch(topic -> access.mayOnTopic(AclOperation.DESCRIBE, topic))) {
            return completedStage(refused(Errors.TOPIC_AUTHORIZATION_FAILED));
        }
        String regex = request.subscribedTopicRegex();
        long patternBytes;
        try {
            patternBytes = Strings.isNullOrEmpty(regex)
                    ? 0
                    : ClientPattern.compile(regex).sizeBytes();
        } catch (IllegalArgumentException bad) {
            return completedStage(Beating.refused(new Refusal(
                    Errors.INVALID_REGULAR_EXPRESSION,
                    "The regular expression " + UserText.quote(regex) + " " + bad.getMessage() + ".")));
        }
        String memberId = request.memberId().isEmpty() ? Uuid.randomUuid().toString() : request.memberId();
        Beat beat = new Beat(
                request,
                memberId,
                ClientNames.clip(caller.clientId()),
                ClientNames.host(caller),
                patternBytes,
                access::seesTopic);
        return room.admit(caller, named(request), ConsumerGroupHeartbeatHandler::refused, () -> submit(beat));
    }

    private CompletionStage<ConsumerGroupHeartbeatResponseData> submit(Beat beat) {
        String groupId = beat.data().groupId();
        return groups.coordinator()
                .submit(
                        groupId,
                        ConsumerGroupHeartbeatHandler::refused,
                        (shard, turn, reply) -> reply.send(shard.change(
                                groupId, turn, group -> EitherProtocol.of(group).heartbeat(beat, turn))));
    }

    private static ConsumerGroupHeartbeatResponseData refused(Errors error) {
        return Beating.refused(Refusal.of(error));
    }

    private static long named(ConsumerGroupHeartbeatRequestData request) {
        long named = topics(request).size();
        if (request.topicPartitions() != null) {
            named += request.topicPartitions().stream()
                    .mapToLong(topic -> 1L + topic.partitions().size())
                    .sum();
        }
        return named;
    }

    private @Nullable Refusal objection(ConsumerGroupHeartbeatRequestData request, short version) {
        if (!rules.groups().servesConsumer()) {
            return SWITCHED_OFF;
        }
        String flaw = flawInNames(request, version);
        flaw = flaw != null ? flaw : flawForEpoch(request);
        if (flaw != null) {
            return new Refusal(Errors.INVALID_REQUEST, flaw + ".");
        }
        List<String> assignors = rules.config().assignors();
        if (request.serverAssignor() != null && !assignors.contains(request.serverAssignor())) {
            return new Refusal(
                    Errors.UNSUPPORTED_ASSIGNOR,
                    "The assignor " + UserText.quote(request.serverAssignor())
                            + " is not in group.consumer.assignors, which has " + String.join(" and ", assignors)
                            + ".");
        }
        return null;
    }

    private static @Nullable String flawInNames(ConsumerGroupHeartbeatRequestData request, short version) {
        if (request.groupId().isBlank()) {
            return "The group id is empty";
        }
        if (request.memberId().isEmpty() && (version >= FIRST_WITH_OWN_ID || request.memberEpoch() != Beat.JOIN)) {
            return "The member id is empty";
        }
        if ("".equals(request.instanceId()) || "".equals(request.rackId())) {
            return "The instance id or the rack is empty; it must have a value or be null";
        }
        if (topics(request).size() > ClassicBytes.MAX_TOPICS) {
            return "The subscription names " + topics(request).size() + " topics; the limit is "
                    + ClassicBytes.MAX_TOPICS;
        }
        boolean namesFit = Stream.concat(
                        Stream.of(request.groupId(), request.memberId(), request.instanceId(), request.rackId()),
                        topics(request).stream())
                .allMatch(name -> name == null || FieldWriter.fits(name));
        return namesFit ? null : "A name is not UTF-8 of at most " + FieldWriter.MAX_STRING_BYTES + " bytes";
    }

    private static @Nullable String flawForEpoch(ConsumerGroupHeartbeatRequestData request) {
        int epoch = request.memberEpoch();
        if (epoch < Beat.PAUSE || (epoch == Beat.PAUSE && request.instanceId() == null)) {
            return "The member epoch is " + epoch + "; it must be at least -1, or -2 with an instance id";
        }
        if (request.rebalanceTimeoutMs() < (epoch == Beat.JOIN ? 0 : Beat.UNCHANGED_TIMEOUT)) {
            return "The rebalance time-out is " + request.rebalanceTimeoutMs() + "; it must be at least 0";
        }
        if (epoch == Beat.JOIN
                && (request.topicPartitions() == null
                        || !request.topicPartitions().isEmpty())) {
            return "A member that joins must send an empty list of partitions";
        }
        if (epoch == Beat.JOIN && request.subscribedTopicNames() == null && request.subscribedTopicRegex() == null) {
            return "A member that joins must send topics or a regular expression";
        }
        return null;
    }

    private static List<String> topics(ConsumerGroupHeartbeatRequestData request) {
        return requireNonNullElse(request.subscribedTopicNames(), List.of());
    }
}
