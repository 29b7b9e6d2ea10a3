package io.klamm.group.admin;

import static org.apache.kafka.common.protocol.ApiKeys.DELETE_GROUPS;

import io.klamm.coordinator.machine.Turn;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Group;
import io.klamm.group.state.Groups;
import jakarta.inject.Inject;
import java.util.LinkedHashSet;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.message.DeleteGroupsRequestData;
import org.apache.kafka.common.message.DeleteGroupsResponseData;
import org.apache.kafka.common.message.DeleteGroupsResponseData.DeletableGroupResult;
import org.apache.kafka.common.protocol.Errors;

/** Deletes groups that have no members, with their offsets. */
@Serves(api = DELETE_GROUPS, minVersion = 0, maxVersion = 3)
public final class DeleteGroupsHandler implements ApiHandler<DeleteGroupsRequestData, DeleteGroupsResponseData> {
    private final Groups groups;

    @Inject
    DeleteGroupsHandler(Groups groups) {
        this.groups = groups;
    }

    @Override
    public CompletionStage<DeleteGroupsResponseData> handle(Caller caller, DeleteGroupsRequestData request) {
        return groups.coordinator()
                .callEach(
                        new LinkedHashSet<>(request.groupsNames()),
                        DeleteGroupsHandler::result,
                        (shard, turn, groupId) ->
                                result(groupId, shard.change(groupId, turn, group -> delete(group, turn))))
                .thenApply(results -> {
                    DeleteGroupsResponseData response = new DeleteGroupsResponseData();
                    response.results().addAll(results);
                    return response;
                });
    }

    private static DeletableGroupResult result(String groupId, Errors error) {
        return new DeletableGroupResult().setGroupId(groupId).setErrorCode(error.code());
    }

    private static Errors delete(Group group, Turn<GroupRecord> turn) {
        if (!group.exists()) {
            return Errors.GROUP_ID_NOT_FOUND;
        }
        return group.membership().state() == GroupState.EMPTY ? group.delete(turn) : Errors.NON_EMPTY_GROUP;
    }
}
