package io.klamm.group.admin;

import static org.apache.kafka.common.protocol.ApiKeys.DESCRIBE_GROUPS;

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
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Shows classic groups with their members. A group that is named twice is shown once. */
@Serves(api = DESCRIBE_GROUPS, minVersion = 0, maxVersion = 6)
public final class DescribeGroupsHandler implements ApiHandler<DescribeGroupsRequestData, DescribeGroupsResponseData> {
    private static final short FIRST_WITH_GROUP_NOT_FOUND = 6;

    private final Groups groups;
    private final ReplyRoom room;

    @Inject
    DescribeGroupsHandler(Groups groups, ReplyRoom room) {
        this.groups = groups;
        this.room = room;
    }

    @Override
    public CompletionStage<DescribeGroupsResponseData> handle(Caller caller, DescribeGroupsRequestData request) {
        return room.during(
                caller,
                request.groups().size(),
                error -> new DescribeGroupsResponseData()
                        .setGroups(request.groups().stream()
                                .distinct()
                                .map(groupId -> refusal(groupId, error))
                                .toList()),
                claim -> describeAll(request, caller.access(), caller.apiVersion(), claim));
    }

    private CompletionStage<DescribeGroupsResponseData> describeAll(
            DescribeGroupsRequestData request, Access access, short version, Claim claim) {
        Set<String> groupIds = new LinkedHashSet<>(request.groups());
        return groups.coordinator()
                .callAllowed(
                        groupIds,
                        groupId -> access.mayOnGroup(AclOperation.DESCRIBE, groupId),
                        Errors.GROUP_AUTHORIZATION_FAILED,
                        DescribeGroupsHandler::refusal,
                        (shard, turn, groupId) -> {
                            Group group = shard.find(groupId);
                            DescribedGroup described = describe(groupId, group, version, claim);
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
                .thenApply(answers -> new DescribeGroupsResponseData().setGroups(answers));
    }

    private static DescribedGroup refusal(String groupId, Errors error) {
        return new DescribedGroup().setGroupId(groupId).setErrorCode(error.code());
    }

    private static DescribedGroup describe(String groupId, @Nullable Group group, short version, Claim claim) {
        if (group != null && group.membership().type() == GroupType.CLASSIC) {
            return claim.take(group.membership().sizeBytes())
                    ? group.membership().describe()
                    : refusal(groupId, Claim.REFUSAL);
        }
        DescribedGroup dead = new DescribedGroup().setGroupId(groupId).setGroupState(GroupState.DEAD.toString());
        String problem = group == null ? " does not exist." : " is not a classic group.";
        return version < FIRST_WITH_GROUP_NOT_FOUND
                ? dead
                : dead.setErrorCode(Errors.GROUP_ID_NOT_FOUND.code())
                        .setErrorMessage("Group " + UserText.quote(groupId) + problem);
    }
}
