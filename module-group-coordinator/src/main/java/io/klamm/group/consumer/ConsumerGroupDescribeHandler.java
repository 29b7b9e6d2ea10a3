package io.klamm.group.consumer;

import static org.apache.kafka.common.protocol.ApiKeys.CONSUMER_GROUP_DESCRIBE;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.core.tags.KlammTag;
import io.klamm.core.text.UserText;
import io.klamm.group.state.Group;
import io.klamm.group.state.Groups;
import io.klamm.group.state.ReplyRoom;
import io.klamm.group.state.ReplyRoom.Claim;
import jakarta.inject.Inject;
import java.util.LinkedHashSet;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ConsumerGroupDescribeRequestData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData.DescribedGroup;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Shows consumer groups with their members. Tools that are told of no such group go on to ask DescribeGroups. */
@Serves(api = CONSUMER_GROUP_DESCRIBE, minVersion = 0, maxVersion = 1)
public final class ConsumerGroupDescribeHandler
        implements ApiHandler<ConsumerGroupDescribeRequestData, ConsumerGroupDescribeResponseData> {
    private final Groups groups;
    private final ReplyRoom room;

    @Inject
    ConsumerGroupDescribeHandler(Groups groups, ReplyRoom room) {
        this.groups = groups;
        this.room = room;
    }

    @Override
    public CompletionStage<ConsumerGroupDescribeResponseData> handle(
            Caller caller, ConsumerGroupDescribeRequestData request) {
        return room.during(
                caller,
                request.groupIds().size(),
                error -> new ConsumerGroupDescribeResponseData()
                        .setGroups(request.groupIds().stream()
                                .distinct()
                                .map(groupId -> refusal(groupId, error))
                                .toList()),
                claim -> describeAll(request, caller.access(), claim));
    }

    private CompletionStage<ConsumerGroupDescribeResponseData> describeAll(
            ConsumerGroupDescribeRequestData request, Access access, Claim claim) {
        return groups.coordinator()
                .callAllowed(
                        new LinkedHashSet<>(request.groupIds()),
                        groupId -> access.mayOnGroup(AclOperation.DESCRIBE, groupId),
                        Errors.GROUP_AUTHORIZATION_FAILED,
                        ConsumerGroupDescribeHandler::refusal,
                        (shard, turn, groupId) -> {
                            Group group = shard.find(groupId);
                            DescribedGroup described = screened(describe(groupId, group, claim), access);
                            if (group != null
                                    && described.errorCode() == Errors.NONE.code()
                                    && KlammTag.isIn(request)) {
                                group.rebalances(turn.wallMs()).addTo(described);
                            }
                            return request.includeAuthorizedOperations() && described.errorCode() == Errors.NONE.code()
                                    ? described.setAuthorizedOperations(
                                            access.operationsOn(ResourceType.GROUP, groupId))
                                    : described;
                        })
                .thenApply(answers -> new ConsumerGroupDescribeResponseData().setGroups(answers));
    }

    private static DescribedGroup describe(String groupId, @Nullable Group group, Claim claim) {
        if (groupId.isEmpty()) {
            return refusal(groupId, Errors.INVALID_GROUP_ID);
        }
        ConsumerGroup consumer = group == null ? null : EitherProtocol.of(group).asConsumerGroup();
        if (consumer == null) {
            String problem = group == null ? " does not exist." : " is not a consumer group.";
            return refusal(groupId, Errors.GROUP_ID_NOT_FOUND)
                    .setErrorMessage("Group " + UserText.quote(groupId) + problem);
        }
        return claim.take(consumer.sizeBytes()) ? Description.of(consumer) : refusal(groupId, Claim.REFUSAL);
    }

    /** A group is shown whole or not at all. */
    private static DescribedGroup screened(DescribedGroup group, Access access) {
        boolean visible = group.members().stream()
                .flatMap(member -> Stream.of(member.assignment(), member.targetAssignment()))
                .flatMap(assignment -> assignment.topicPartitions().stream())
                .map(topic -> topic.topicName())
                .distinct()
                .allMatch(name -> access.mayOnTopic(AclOperation.DESCRIBE, name));
        return visible
                ? group
                : refusal(group.groupId(), Errors.TOPIC_AUTHORIZATION_FAILED)
                        .setErrorMessage("The group reads a topic that this client may not describe.");
    }

    private static DescribedGroup refusal(String groupId, Errors error) {
        return new DescribedGroup().setGroupId(groupId).setErrorCode(error.code());
    }
}
