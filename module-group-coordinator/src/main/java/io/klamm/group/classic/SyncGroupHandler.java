package io.klamm.group.classic;

import static java.util.concurrent.CompletableFuture.completedStage;
import static org.apache.kafka.common.protocol.ApiKeys.SYNC_GROUP;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.group.state.Groups;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.message.SyncGroupResponseData;
import org.apache.kafka.common.protocol.Errors;

/** Gives a member its assignment, once the leader has handed them in and they are committed. */
@Serves(api = SYNC_GROUP, minVersion = 0, maxVersion = 5)
public final class SyncGroupHandler implements ApiHandler<SyncGroupRequestData, SyncGroupResponseData> {
    private static final short FIRST_WITH_PROTOCOL = 5;

    private final Groups groups;

    @Inject
    SyncGroupHandler(Groups groups) {
        this.groups = groups;
    }

    @Override
    public CompletionStage<SyncGroupResponseData> handle(Caller caller, SyncGroupRequestData request) {
        if (!caller.access().mayOnGroup(AclOperation.READ, request.groupId())) {
            return completedStage(response(SyncResult.refused(Errors.GROUP_AUTHORIZATION_FAILED)));
        }
        if (caller.apiVersion() >= FIRST_WITH_PROTOCOL
                && (request.protocolType() == null || request.protocolName() == null)) {
            return completedStage(response(SyncResult.refused(Errors.INCONSISTENT_GROUP_PROTOCOL)));
        }
        if (request.groupId().isEmpty()) {
            return completedStage(response(SyncResult.refused(Errors.INVALID_GROUP_ID)));
        }
        return groups.coordinator()
                .<SyncResult>submit(request.groupId(), SyncGroupHandler::refusal, (shard, turn, reply) -> {
                    shard.visit(
                            request.groupId(),
                            turn,
                            group -> ClassicHost.of(group).sync(request, reply, turn));
                    // What is kept was copied out of the frame, so a parked sync need not hold its memory.
                    caller.proceed();
                })
                .thenApply(SyncGroupHandler::response);
    }

    /** A rebalance does not survive a load, and older clients give up on the error that says so directly. */
    private static SyncResult refusal(Errors error) {
        return SyncResult.refused(error == Errors.COORDINATOR_LOAD_IN_PROGRESS ? Errors.REBALANCE_IN_PROGRESS : error);
    }

    private static SyncGroupResponseData response(SyncResult result) {
        return new SyncGroupResponseData()
                .setErrorCode(result.error().code())
                .setProtocolType(result.protocolType())
                .setProtocolName(result.protocol())
                .setAssignment(result.assignment().get());
    }
}
