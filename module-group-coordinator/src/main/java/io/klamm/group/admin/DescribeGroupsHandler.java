package io.klamm.group.admin;

import static org.apache.kafka.common.protocol.ApiKeys.DESCRIBE_GROUPS;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.text.UserText;
import io.klamm.group.state.Group;
import io.klamm.group.state.Groups;
import jakarta.inject.Inject;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeGroupsRequestData;
import org.apache.kafka.common.message.DescribeGroupsResponseData;
import org.apache.kafka.common.message.DescribeGroupsResponseData.DescribedGroup;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Shows groups with their members. A group that is named twice is shown once. */
@Serves(api = DESCRIBE_GROUPS, minVersion = 0, maxVersion = 6)
public final class DescribeGroupsHandler implements ApiHandler<DescribeGroupsRequestData, DescribeGroupsResponseData> {
    private static final short FIRST_WITH_GROUP_NOT_FOUND = 6;

    /** All that can be done to a group, since no authorizer stands in the way. */
    private static final int GROUP_OPERATIONS =
            (1 << AclOperation.READ.code()) | (1 << AclOperation.DESCRIBE.code()) | (1 << AclOperation.DELETE.code());

    private final Groups groups;

    @Inject
    DescribeGroupsHandler(Groups groups) {
        this.groups = groups;
    }

    @Override
    public CompletionStage<DescribeGroupsResponseData> handle(Caller caller, DescribeGroupsRequestData request) {
        short version = caller.apiVersion();
        Set<String> groupIds = new LinkedHashSet<>(request.groups());
        return groups.coordinator()
                .callEach(
                        groupIds,
                        (groupId, error) ->
                                new DescribedGroup().setGroupId(groupId).setErrorCode(error.code()),
                        (shard, turn, groupId) -> {
                            DescribedGroup described = describe(groupId, shard.find(groupId), version);
                            return request.includeAuthorizedOperations()
                                    ? described.setAuthorizedOperations(GROUP_OPERATIONS)
                                    : described;
                        })
                .thenApply(answers -> new DescribeGroupsResponseData().setGroups(answers));
    }

    private static DescribedGroup describe(String groupId, @Nullable Group group, short version) {
        if (group != null) {
            return group.membership().describe();
        }
        DescribedGroup dead = new DescribedGroup().setGroupId(groupId).setGroupState(GroupState.DEAD.toString());
        return version < FIRST_WITH_GROUP_NOT_FOUND
                ? dead
                : dead.setErrorCode(Errors.GROUP_ID_NOT_FOUND.code())
                        .setErrorMessage("Group " + UserText.quote(groupId) + " does not exist.");
    }
}
