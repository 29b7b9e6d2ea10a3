package io.klamm.group.offsets;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.config.LiveConfig;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.coordinator.machine.Coordinators;
import io.klamm.coordinator.machine.Staging;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.api.TxnChecks;
import io.klamm.core.security.Access;
import io.klamm.group.state.Committer;
import io.klamm.group.state.Group;
import io.klamm.group.state.Groups;
import io.klamm.group.state.MemoryBudget;
import io.klamm.group.state.ReplyRoom;
import io.klamm.metadata.PartitionId;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.OffsetCommitResponseData.OffsetCommitResponseTopic;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData.TxnOffsetCommitRequestTopic;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData.TxnOffsetCommitResponsePartition;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData.TxnOffsetCommitResponseTopic;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FindCoordinatorRequest;
import org.jspecify.annotations.Nullable;

/** Stores a group's offsets inside a producer's transaction. They count once its marker says so. */
@Serves(api = ApiKeys.TXN_OFFSET_COMMIT, minVersion = 0, maxVersion = 6)
public final class TxnOffsetCommitHandler
        implements ApiHandler<TxnOffsetCommitRequestData, TxnOffsetCommitResponseData> {
    private static final short FIRST_WITH_LOAD_IN_PROGRESS = 2;
    private static final short FIRST_WITH_ABORTABLE = 4;
    private static final short FIRST_THAT_JOINS = 5;
    private static final short FIRST_WITH_TOPIC_IDS = 6;
    private static final short FIRST_WITH_GROUP_ERRORS = 6;

    /** An answer, which stands unless the transaction's coordinator has yet to agree, after which {@code confirm} is run. */
    private record Attempt(
            OffsetCommitResponseData answer, @Nullable Runnable confirm) {}

    private final Groups groups;
    private final Coordinators coordinators;
    private final TxnChecks checks;
    private final ReplyRoom room;
    private final Commit.Limits limits;

    @Inject
    TxnOffsetCommitHandler(
            Groups groups,
            Coordinators coordinators,
            TxnChecks checks,
            ReplyRoom room,
            MemoryBudget budget,
            LiveConfig config) {
        this.groups = groups;
        this.coordinators = coordinators;
        this.checks = checks;
        this.room = room;
        limits = new Commit.Limits(budget, config.current().group().offsetMetadataMaxBytes());
    }

    @Override
    public CompletionStage<TxnOffsetCommitResponseData> handle(Caller caller, TxnOffsetCommitRequestData request) {
        short version = caller.apiVersion();
        Commit commit = new Commit(plain(request), version >= FIRST_WITH_TOPIC_IDS, limits, caller.access());
        Errors objection = objection(caller.access(), request);

        CompletionStage<OffsetCommitResponseData> answer = objection == Errors.NONE
                ? room.admit(
                        caller,
                        commit.named(),
                        commit::refusal,
                        () -> verified(request, commit, version >= FIRST_THAT_JOINS))
                : completedFuture(commit.refusal(objection));
        return answer.thenApply(plain -> response(plain, version));
    }

    private Errors objection(Access access, TxnOffsetCommitRequestData request) {
        if (!access.mayOnTransaction(AclOperation.WRITE, request.transactionalId())) {
            return Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED;
        }
        if (!access.mayOnGroup(AclOperation.READ, request.groupId())) {
            return Errors.GROUP_AUTHORIZATION_FAILED;
        }
        if (!FieldWriter.fits(request.groupId())) {
            return Errors.INVALID_GROUP_ID;
        }
        return request.producerId() < 0
                        || request.producerEpoch() < 0
                        || checks.belongsToAnother(request.transactionalId(), request.producerId())
                ? Errors.INVALID_PRODUCER_ID_MAPPING
                : Errors.NONE;
    }

    private CompletionStage<OffsetCommitResponseData> verified(
            TxnOffsetCommitRequestData request, Commit commit, boolean joins) {
        return attempt(request, commit).thenCompose(first -> {
            Runnable confirm = first.confirm();
            TopicPartition partition =
                    coordinators.partitionOf(FindCoordinatorRequest.CoordinatorType.GROUP, request.groupId());
            if (confirm == null || partition == null) {
                return completedFuture(first.answer());
            }
            return checks.check(
                            request.transactionalId(),
                            request.producerId(),
                            request.producerEpoch(),
                            Set.of(partition),
                            joins)
                    .thenCompose(errors -> {
                        Errors verdict = errors.getOrDefault(partition, Errors.COORDINATOR_NOT_AVAILABLE);
                        if (verdict != Errors.NONE) {
                            return completedFuture(commit.refusal(verdict));
                        }
                        confirm.run();
                        return attempt(request, commit).thenApply(Attempt::answer);
                    });
        });
    }

    private CompletionStage<Attempt> attempt(TxnOffsetCommitRequestData request, Commit commit) {
        return groups.coordinator()
                .submit(
                        request.groupId(),
                        refusal -> new Attempt(commit.refusal(refusal), null),
                        (shard, turn, reply) -> shard.visit(request.groupId(), turn, group -> {
                            List<Runnable> confirms = new ArrayList<>(1);
                            OffsetCommitResponseData answer = commit.run(
                                    group,
                                    shard.image(),
                                    partitions -> admit(request, partitions, group, turn.nowMs()),
                                    turn.wallMs(),
                                    records -> {
                                        Staging staging =
                                                turn.stage(request.producerId(), request.producerEpoch(), records);
                                        Optional.ofNullable(staging.confirm()).ifPresent(confirms::add);
                                        return confirms.isEmpty() ? staging.error() : Errors.CONCURRENT_TRANSACTIONS;
                                    });
                            reply.send(new Attempt(answer, confirms.isEmpty() ? null : confirms.get(0)));
                        }));
    }

    /** A producer that does not say for which member it commits is fenced by its transactional id alone (KIP-447). */
    private static Errors admit(
            TxnOffsetCommitRequestData request, List<PartitionId> partitions, Group group, long nowMs) {
        int generation = request.generationIdOrMemberEpoch();
        if (generation < 0 && request.memberId().isEmpty() && request.groupInstanceId() == null) {
            return Errors.NONE;
        }
        if (!group.exists()) {
            return generation < 0 ? Errors.NONE : Errors.GROUP_ID_NOT_FOUND;
        }
        Errors error = group.membership()
                .admitCommit(
                        new Committer(request.memberId(), request.groupInstanceId(), generation, true, partitions),
                        nowMs);
        return switch (error) {
            // The sender is a member of this generation, and producers do not know that code.
            case REBALANCE_IN_PROGRESS -> Errors.NONE;
            case FENCED_MEMBER_EPOCH -> Errors.STALE_MEMBER_EPOCH;
            default -> error;
        };
    }

    private static OffsetCommitRequestData plain(TxnOffsetCommitRequestData request) {
        OffsetCommitRequestData plain = new OffsetCommitRequestData().setGroupId(request.groupId());
        for (TxnOffsetCommitRequestTopic topic : request.topics()) {
            plain.topics()
                    .add(new OffsetCommitRequestTopic()
                            .setName(topic.name())
                            .setTopicId(topic.topicId())
                            .setPartitions(topic.partitions().stream()
                                    .map(partition -> new OffsetCommitRequestPartition()
                                            .setPartitionIndex(partition.partitionIndex())
                                            .setCommittedOffset(partition.committedOffset())
                                            .setCommittedLeaderEpoch(partition.committedLeaderEpoch())
                                            .setCommittedMetadata(partition.committedMetadata()))
                                    .toList()));
        }
        return plain;
    }

    private static TxnOffsetCommitResponseData response(OffsetCommitResponseData plain, short version) {
        TxnOffsetCommitResponseData response = new TxnOffsetCommitResponseData();
        for (OffsetCommitResponseTopic topic : plain.topics()) {
            response.topics()
                    .add(new TxnOffsetCommitResponseTopic()
                            .setName(topic.name())
                            .setTopicId(topic.topicId())
                            .setPartitions(topic.partitions().stream()
                                    .map(partition -> new TxnOffsetCommitResponsePartition()
                                            .setPartitionIndex(partition.partitionIndex())
                                            .setErrorCode(forClient(Errors.forCode(partition.errorCode()), version)
                                                    .code()))
                                    .toList()));
        }
        return response;
    }

    /** Old clients retry only some codes, and give up on those that they do not know. */
    private static Errors forClient(Errors error, short version) {
        Errors tryAgain = version < FIRST_WITH_LOAD_IN_PROGRESS
                ? Errors.COORDINATOR_NOT_AVAILABLE
                : Errors.COORDINATOR_LOAD_IN_PROGRESS;
        return switch (error) {
            case CONCURRENT_TRANSACTIONS, COORDINATOR_LOAD_IN_PROGRESS -> tryAgain;
            case PRODUCER_FENCED -> Errors.INVALID_PRODUCER_EPOCH;
            case GROUP_ID_NOT_FOUND, STALE_MEMBER_EPOCH ->
                version < FIRST_WITH_GROUP_ERRORS ? Errors.ILLEGAL_GENERATION : error;
            case TRANSACTION_ABORTABLE -> version < FIRST_WITH_ABORTABLE ? Errors.INVALID_TXN_STATE : error;
            default -> error;
        };
    }
}
