package io.klamm.group.classic;

import static java.util.concurrent.CompletableFuture.completedStage;
import static org.apache.kafka.common.protocol.ApiKeys.HEARTBEAT;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.group.state.Groups;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.HeartbeatRequestData;
import org.apache.kafka.common.message.HeartbeatResponseData;
import org.apache.kafka.common.protocol.Errors;

/** Keeps a member's session going, and tells it when to join again. */
@Serves(api = HEARTBEAT, minVersion = 0, maxVersion = 4)
public final class HeartbeatHandler implements ApiHandler<HeartbeatRequestData, HeartbeatResponseData> {
    private final Groups groups;

    @Inject
    HeartbeatHandler(Groups groups) {
        this.groups = groups;
    }

    @Override
    public CompletionStage<HeartbeatResponseData> handle(Caller caller, HeartbeatRequestData request) {
        if (!caller.access().mayOnGroup(AclOperation.READ, request.groupId())) {
            return completedStage(response(Errors.GROUP_AUTHORIZATION_FAILED));
        }
        if (request.groupId().isEmpty()) {
            return completedStage(response(Errors.INVALID_GROUP_ID));
        }
        return groups.coordinator().submit(request.groupId(), HeartbeatHandler::refusal, (shard, turn, reply) -> {
            Errors error = shard.change(
                    request.groupId(),
                    turn,
                    group -> ClassicHost.of(group)
                            .heartbeat(request.memberId(), request.groupInstanceId(), request.generationId(), turn));
            reply.send(response(error));
        });
    }

    /** No session ends during a load, and each starts afresh after it, so the member may as well carry on. */
    private static HeartbeatResponseData refusal(Errors error) {
        return response(error == Errors.COORDINATOR_LOAD_IN_PROGRESS ? Errors.NONE : error);
    }

    private static HeartbeatResponseData response(Errors error) {
        return new HeartbeatResponseData().setErrorCode(error.code());
    }
}
