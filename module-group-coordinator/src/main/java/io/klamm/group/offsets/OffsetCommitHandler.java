package io.klamm.group.offsets;

import static java.util.concurrent.CompletableFuture.completedStage;
import static org.apache.kafka.common.protocol.ApiKeys.OFFSET_COMMIT;

import io.klamm.config.LiveConfig;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.group.state.Committer;
import io.klamm.group.state.Group;
import io.klamm.group.state.Groups;
import io.klamm.group.state.MemoryBudget;
import io.klamm.group.state.ReplyRoom;
import io.klamm.metadata.PartitionId;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.protocol.Errors;

/** Stores how far a group has read. */
@Serves(api = OFFSET_COMMIT, minVersion = 0, maxVersion = 10)
public final class OffsetCommitHandler implements ApiHandler<OffsetCommitRequestData, OffsetCommitResponseData> {
    private static final short FIRST_WITH_GROUP_NOT_FOUND = 9;
    private static final short FIRST_WITH_MEMBER_EPOCHS = 9;
    private static final short FIRST_WITH_TOPIC_IDS = 10;

    private final Groups groups;
    private final ReplyRoom room;
    private final Commit.Limits limits;
    private final boolean awaitsReplicas;

    @Inject
    OffsetCommitHandler(Groups groups, ReplyRoom room, MemoryBudget budget, LiveConfig config) {
        this.groups = groups;
        this.room = room;
        limits = new Commit.Limits(budget, config.current().group().offsetMetadataMaxBytes());
        awaitsReplicas = config.current().group().offsetsCommitAwaitsReplicas();
    }

    @Override
    public CompletionStage<OffsetCommitResponseData> handle(Caller caller, OffsetCommitRequestData request) {
        short version = caller.apiVersion();
        Commit commit = new Commit(request, version >= FIRST_WITH_TOPIC_IDS, limits, caller.access());
        if (!caller.access().mayOnGroup(AclOperation.READ, request.groupId())) {
            return completedStage(commit.refusal(Errors.GROUP_AUTHORIZATION_FAILED));
        }
        // The empty id is legal here: old consumers that pick their own partitions commit under it.
        if (!FieldWriter.fits(request.groupId())) {
            return completedStage(commit.refusal(Errors.INVALID_GROUP_ID));
        }
        return room.admit(
                caller,
                commit.named(),
                commit::refusal,
                () -> groups.coordinator()
                        .submit(
                                request.groupId(),
                                commit::refusal,
                                (shard, turn, reply) -> shard.visit(
                                        request.groupId(),
                                        turn,
                                        group -> reply.send(commit.run(
                                                group,
                                                shard.image(),
                                                partitions -> admit(request, version, partitions, group, turn.nowMs()),
                                                turn.wallMs(),
                                                awaitsReplicas ? turn::write : turn::writeUnreplicated)))));
    }

    private static Errors admit(
            OffsetCommitRequestData request, short version, List<PartitionId> partitions, Group group, long nowMs) {
        int generation = request.generationIdOrMemberEpoch();
        if (!group.exists() && generation >= 0) {
            return version >= FIRST_WITH_GROUP_NOT_FOUND ? Errors.GROUP_ID_NOT_FOUND : Errors.ILLEGAL_GENERATION;
        }
        return group.membership()
                .admitCommit(
                        new Committer(
                                request.memberId(),
                                request.groupInstanceId(),
                                generation,
                                version >= FIRST_WITH_MEMBER_EPOCHS,
                                partitions),
                        nowMs);
    }
}
