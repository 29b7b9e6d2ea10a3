package io.klamm.group.admin;

import static org.apache.kafka.common.protocol.ApiKeys.DELETE_GROUPS;

import io.klamm.coordinator.machine.Turn;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Group;
import io.klamm.group.state.Groups;
import io.klamm.group.state.ReplyRoom;
import jakarta.inject.Inject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DeleteGroupsRequestData;
import org.apache.kafka.common.message.DeleteGroupsResponseData;
import org.apache.kafka.common.message.DeleteGroupsResponseData.DeletableGroupResult;
import org.apache.kafka.common.protocol.Errors;

/** Deletes groups that have no members, with their offsets. */
@Serves(api = DELETE_GROUPS, minVersion = 0, maxVersion = 3)
public final class DeleteGroupsHandler implements ApiHandler<DeleteGroupsRequestData, DeleteGroupsResponseData> {
    private final Groups groups;
    private final ReplyRoom room;

    @Inject
    DeleteGroupsHandler(Groups groups, ReplyRoom room) {
        this.groups = groups;
        this.room = room;
    }

    @Override
    public CompletionStage<DeleteGroupsResponseData> handle(Caller caller, DeleteGroupsRequestData request) {
        Set<String> groupIds = new LinkedHashSet<>(request.groupsNames());
        return room.admit(
                caller,
                request.groupsNames().size(),
                error -> response(
                        groupIds.stream().map(groupId -> result(groupId, error)).toList()),
                () -> deleteAll(groupIds, caller.access()));
    }

    private CompletionStage<DeleteGroupsResponseData> deleteAll(Set<String> groupIds, Access access) {
        return groups.coordinator()
                .callAllowed(
                        groupIds,
                        groupId -> access.mayOnGroup(AclOperation.DELETE, groupId),
                        Errors.GROUP_AUTHORIZATION_FAILED,
                        DeleteGroupsHandler::result,
                        (shard, turn, groupId) ->
                                result(groupId, shard.change(groupId, turn, group -> delete(group, turn))))
                .thenApply(DeleteGroupsHandler::response);
    }

    private static DeleteGroupsResponseData response(List<DeletableGroupResult> results) {
        DeleteGroupsResponseData response = new DeleteGroupsResponseData();
        response.results().addAll(results);
        return response;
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
