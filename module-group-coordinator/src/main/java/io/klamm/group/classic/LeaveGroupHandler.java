package io.klamm.group.classic;

import static java.util.concurrent.CompletableFuture.completedStage;
import static org.apache.kafka.common.protocol.ApiKeys.LEAVE_GROUP;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.group.state.Groups;
import io.klamm.group.state.ReplyRoom;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.LeaveGroupRequestData;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.message.LeaveGroupResponseData;
import org.apache.kafka.common.message.LeaveGroupResponseData.MemberResponse;
import org.apache.kafka.common.protocol.Errors;

/** Takes members out of a group, at their own request or an operator's. */
@Serves(api = LEAVE_GROUP, minVersion = 0, maxVersion = 5)
public final class LeaveGroupHandler implements ApiHandler<LeaveGroupRequestData, LeaveGroupResponseData> {
    private static final short FIRST_BATCHED_VERSION = 3;

    private final Groups groups;
    private final ReplyRoom room;

    @Inject
    LeaveGroupHandler(Groups groups, ReplyRoom room) {
        this.groups = groups;
        this.room = room;
    }

    @Override
    public CompletionStage<LeaveGroupResponseData> handle(Caller caller, LeaveGroupRequestData request) {
        if (!caller.access().mayOnGroup(AclOperation.READ, request.groupId())) {
            return completedStage(withError(Errors.GROUP_AUTHORIZATION_FAILED));
        }
        if (request.groupId().isEmpty()) {
            return completedStage(withError(Errors.INVALID_GROUP_ID));
        }
        boolean batched = caller.apiVersion() >= FIRST_BATCHED_VERSION;
        return room.admit(
                caller, request.members().size(), LeaveGroupHandler::withError, () -> leave(request, batched));
    }

    private CompletionStage<LeaveGroupResponseData> leave(LeaveGroupRequestData request, boolean batched) {
        List<MemberIdentity> leavers =
                batched ? request.members() : List.of(new MemberIdentity().setMemberId(request.memberId()));
        return groups.coordinator().submit(request.groupId(), LeaveGroupHandler::withError, (shard, turn, reply) -> {
            List<Errors> errors = shard.change(
                    request.groupId(), turn, group -> ClassicHost.of(group).leave(leavers, turn));
            reply.send(batched ? withMembers(leavers, errors) : withError(errors.get(0)));
        });
    }

    private static LeaveGroupResponseData withError(Errors error) {
        return new LeaveGroupResponseData().setErrorCode(error.code());
    }

    private static LeaveGroupResponseData withMembers(List<MemberIdentity> leavers, List<Errors> errors) {
        LeaveGroupResponseData response = new LeaveGroupResponseData();
        for (int i = 0; i < leavers.size(); i++) {
            response.members()
                    .add(new MemberResponse()
                            .setMemberId(leavers.get(i).memberId())
                            .setGroupInstanceId(leavers.get(i).groupInstanceId())
                            .setErrorCode(errors.get(i).code()));
        }
        return response;
    }
}
