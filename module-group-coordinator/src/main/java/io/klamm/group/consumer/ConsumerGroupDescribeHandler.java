package io.klamm.group.consumer;

import static org.apache.kafka.common.protocol.ApiKeys.CONSUMER_GROUP_DESCRIBE;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.text.UserText;
import io.klamm.group.state.Group;
import io.klamm.group.state.GroupOperations;
import io.klamm.group.state.Groups;
import io.klamm.group.state.ReplyRoom;
import io.klamm.group.state.ReplyRoom.Claim;
import jakarta.inject.Inject;
import java.util.LinkedHashSet;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.message.ConsumerGroupDescribeRequestData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData;
import org.apache.kafka.common.message.ConsumerGroupDescribeResponseData.DescribedGroup;
import org.apache.kafka.common.protocol.Errors;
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
                claim -> describeAll(request, claim));
    }

    private CompletionStage<ConsumerGroupDescribeResponseData> describeAll(
            ConsumerGroupDescribeRequestData request, Claim claim) {
        return groups.coordinator()
                .callEach(
                        new LinkedHashSet<>(request.groupIds()),
                        ConsumerGroupDescribeHandler::refusal,
                        (shard, turn, groupId) -> {
                            DescribedGroup described = describe(groupId, shard.find(groupId), claim);
                            return request.includeAuthorizedOperations()
                                    ? described.setAuthorizedOperations(GroupOperations.ALL)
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

    private static DescribedGroup refusal(String groupId, Errors error) {
        return new DescribedGroup().setGroupId(groupId).setErrorCode(error.code());
    }
}
