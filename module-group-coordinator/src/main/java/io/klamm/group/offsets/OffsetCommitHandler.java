package io.klamm.group.offsets;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedStage;
import static org.apache.kafka.common.protocol.ApiKeys.OFFSET_COMMIT;

import com.google.common.math.LongMath;
import io.klamm.config.LiveConfig;
import io.klamm.coordinator.machine.Turn;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.group.records.CommittedOffset;
import io.klamm.group.records.FieldWriter;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Committer;
import io.klamm.group.state.Group;
import io.klamm.group.state.Groups;
import io.klamm.group.state.MemoryBudget;
import io.klamm.group.state.ReplyRoom;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.OffsetCommitResponseData.OffsetCommitResponsePartition;
import org.apache.kafka.common.message.OffsetCommitResponseData.OffsetCommitResponseTopic;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Stores how far a group has read. The valid partitions of a request are written as one batch: all or none. */
@Serves(api = OFFSET_COMMIT, minVersion = 0, maxVersion = 10)
public final class OffsetCommitHandler implements ApiHandler<OffsetCommitRequestData, OffsetCommitResponseData> {
    private static final short FIRST_WITH_GROUP_NOT_FOUND = 9;
    private static final short FIRST_WITH_MEMBER_EPOCHS = 9;
    private static final short FIRST_WITH_TOPIC_IDS = 10;
    private static final long DEFAULT_RETENTION = -1;

    private final Groups groups;
    private final ReplyRoom room;
    private final MemoryBudget budget;
    private final int maxMetadataLength;

    @Inject
    OffsetCommitHandler(Groups groups, ReplyRoom room, MemoryBudget budget, LiveConfig config) {
        this.groups = groups;
        this.room = room;
        this.budget = budget;
        this.maxMetadataLength = config.current().group().offsetMetadataMaxBytes();
    }

    @Override
    public CompletionStage<OffsetCommitResponseData> handle(Caller caller, OffsetCommitRequestData request) {
        // The empty id is legal here: old consumers that pick their own partitions commit under it.
        if (!FieldWriter.fits(request.groupId())) {
            return completedStage(response(request, (topic, partition) -> Errors.INVALID_GROUP_ID));
        }
        long named = request.topics().stream()
                .mapToLong(topic -> 1L + topic.partitions().size())
                .sum();
        return room.admit(
                caller,
                named,
                refusal -> response(request, (topic, partition) -> refusal),
                () -> commit(request, caller.apiVersion()));
    }

    private CompletionStage<OffsetCommitResponseData> commit(OffsetCommitRequestData request, short version) {
        return groups.coordinator()
                .submit(
                        request.groupId(),
                        refusal -> response(request, (topic, partition) -> refusal),
                        (shard, turn, reply) -> shard.visit(
                                request.groupId(),
                                turn,
                                group -> reply.send(new Commit(request, version, shard.image()).run(group, turn))));
    }

    /** Duplicates are answered as often as they were asked, which takes fewer bytes than asking did. */
    private static OffsetCommitResponseData response(
            OffsetCommitRequestData request,
            BiFunction<OffsetCommitRequestTopic, OffsetCommitRequestPartition, Errors> errorOf) {
        OffsetCommitResponseData response = new OffsetCommitResponseData();
        for (OffsetCommitRequestTopic topic : request.topics()) {
            OffsetCommitResponseTopic answer =
                    new OffsetCommitResponseTopic().setName(topic.name()).setTopicId(topic.topicId());
            for (OffsetCommitRequestPartition partition : topic.partitions()) {
                answer.partitions()
                        .add(new OffsetCommitResponsePartition()
                                .setPartitionIndex(partition.partitionIndex())
                                .setErrorCode(errorOf.apply(topic, partition).code()));
            }
            response.topics().add(answer);
        }
        return response;
    }

    /** One request, judged by one image. */
    private final class Commit {
        private final OffsetCommitRequestData request;
        private final short version;
        private final ClusterImage image;

        Commit(OffsetCommitRequestData request, short version, ClusterImage image) {
            this.request = request;
            this.version = version;
            this.image = image;
        }

        OffsetCommitResponseData run(Group group, Turn<GroupRecord> turn) {
            Collection<GroupRecord.Offset> valid = validRecords(turn.wallMs()).values();
            Errors admission = admit(group, valid, turn.nowMs());
            Errors outcome = admission == Errors.NONE ? write(group, valid, turn) : admission;
            return response(request, (topic, partition) -> {
                Errors own = objection(resolve(topic), partition);
                return own == Errors.NONE ? outcome : own;
            });
        }

        private Errors admit(Group group, Collection<GroupRecord.Offset> valid, long nowMs) {
            int generation = request.generationIdOrMemberEpoch();
            if (!group.exists() && generation >= 0) {
                return version >= FIRST_WITH_GROUP_NOT_FOUND ? Errors.GROUP_ID_NOT_FOUND : Errors.ILLEGAL_GENERATION;
            }
            List<PartitionId> partitions = valid.stream()
                    .map(record ->
                            new PartitionId(requireNonNull(record.value()).topicId(), record.partition()))
                    .toList();
            Committer committer = new Committer(
                    request.memberId(),
                    request.groupInstanceId(),
                    generation,
                    version >= FIRST_WITH_MEMBER_EPOCHS,
                    partitions);
            return group.membership().admitCommit(committer, nowMs);
        }

        private Errors write(Group group, Collection<GroupRecord.Offset> valid, Turn<GroupRecord> turn) {
            List<GroupRecord> records = new ArrayList<>();
            long newBytes = 0;
            long grownBytes = 0;
            for (GroupRecord.Offset record : valid) {
                records.add(record);
                long bytes = group.offsets().growthBytes(record);
                boolean isNew = group.offsets().get(record.topic(), record.partition()) == null;
                newBytes += isNew ? bytes : 0;
                grownBytes += bytes;
            }
            if (!budget.admitsNew(group.id(), newBytes) || !budget.admitsGrowth(group.id(), grownBytes)) {
                return Errors.INVALID_COMMIT_OFFSET_SIZE;
            }
            Errors error = turn.write(records);
            return error == Errors.MESSAGE_TOO_LARGE ? Errors.INVALID_COMMIT_OFFSET_SIZE : error;
        }

        /** Of several for one partition, the last counts. */
        private Map<TopicPartition, GroupRecord.Offset> validRecords(long wallMs) {
            Map<TopicPartition, GroupRecord.Offset> records = new LinkedHashMap<>();
            long expireTimeMs = request.retentionTimeMs() == DEFAULT_RETENTION
                    ? CommittedOffset.NO_EXPIRY
                    : Math.max(0, LongMath.saturatedAdd(wallMs, request.retentionTimeMs()));
            for (OffsetCommitRequestTopic named : request.topics()) {
                TopicImage topic = resolve(named);
                for (OffsetCommitRequestPartition partition : named.partitions()) {
                    if (topic != null && objection(topic, partition) == Errors.NONE) {
                        CommittedOffset offset = new CommittedOffset(
                                partition.committedOffset(),
                                partition.committedLeaderEpoch(),
                                metadata(partition),
                                wallMs,
                                expireTimeMs,
                                topic.id());
                        int index = partition.partitionIndex();
                        records.put(
                                new TopicPartition(topic.name(), index),
                                new GroupRecord.Offset(request.groupId(), topic.name(), index, offset));
                    }
                }
            }
            return records;
        }

        private @Nullable TopicImage resolve(OffsetCommitRequestTopic topic) {
            return version >= FIRST_WITH_TOPIC_IDS ? image.topic(topic.topicId()) : image.topic(topic.name());
        }

        private Errors objection(@Nullable TopicImage topic, OffsetCommitRequestPartition partition) {
            if (topic == null && version >= FIRST_WITH_TOPIC_IDS) {
                return Errors.UNKNOWN_TOPIC_ID;
            }
            if (topic == null || topic.partition(partition.partitionIndex()) == null) {
                return Errors.UNKNOWN_TOPIC_OR_PARTITION;
            }
            // Kafka holds characters against the limit, in spite of the key's name.
            String metadata = metadata(partition);
            boolean fits = metadata.length() <= maxMetadataLength && FieldWriter.fits(metadata);
            return fits ? Errors.NONE : Errors.OFFSET_METADATA_TOO_LARGE;
        }

        private static String metadata(OffsetCommitRequestPartition partition) {
            String metadata = partition.committedMetadata();
            return metadata == null || metadata.isEmpty() ? "" : metadata;
        }
    }
}
