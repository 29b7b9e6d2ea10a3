package io.klamm.group.offsets;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.core.security.Access;
import io.klamm.group.records.CommittedOffset;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Group;
import io.klamm.group.state.MemoryBudget;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.TopicImage;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.OffsetCommitResponseData.OffsetCommitResponsePartition;
import org.apache.kafka.common.message.OffsetCommitResponseData.OffsetCommitResponseTopic;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The offsets of one request. The valid ones are written as one batch: all or none. */
record Commit(OffsetCommitRequestData request, boolean byTopicId, Commit.Limits limits, Access access) {
    private static final long DEFAULT_RETENTION = -1;

    record Limits(MemoryBudget budget, int maxMetadataLength) {}

    /** The topics and partitions that it names. */
    long named() {
        return request.topics().stream()
                .mapToLong(topic -> 1L + topic.partitions().size())
                .sum();
    }

    OffsetCommitResponseData refusal(Errors error) {
        return response((topic, partition) -> error);
    }

    /** Gives the records to {@code write}, unless {@code admit}, which is told their partitions, refuses the sender. */
    OffsetCommitResponseData run(
            Group group,
            ClusterImage image,
            Function<List<PartitionId>, Errors> admit,
            long wallMs,
            Function<List<GroupRecord>, Errors> write) {
        // Asked once, so that the reply agrees with what is stored even if the ACLs change meanwhile.
        IdentityHashMap<OffsetCommitRequestTopic, Errors> denials = new IdentityHashMap<>();
        request.topics().forEach(topic -> denials.put(topic, denial(topic, image)));
        Collection<GroupRecord.Offset> valid = validRecords(image, wallMs, topic -> denials.get(topic) == Errors.NONE);
        Errors admission = admit.apply(valid.stream()
                .map(record -> new PartitionId(requireNonNull(record.value()).topicId(), record.partition()))
                .toList());
        Errors outcome = admission == Errors.NONE ? store(group, valid, write) : admission;
        return response((topic, partition) -> {
            Errors denial = requireNonNull(denials.get(topic));
            Errors own = denial == Errors.NONE ? objection(resolve(topic, image), partition) : denial;
            return own == Errors.NONE ? outcome : own;
        });
    }

    private Errors denial(OffsetCommitRequestTopic named, ClusterImage image) {
        TopicImage topic = resolve(named, image);
        return topic == null && byTopicId
                ? Errors.UNKNOWN_TOPIC_ID
                : access.objectionOnTopic(AclOperation.READ, topic == null ? named.name() : topic.name(), byTopicId);
    }

    private Errors store(
            Group group, Collection<GroupRecord.Offset> records, Function<List<GroupRecord>, Errors> write) {
        long newBytes = 0;
        long grownBytes = 0;
        for (GroupRecord.Offset record : records) {
            long bytes = group.offsets().growthBytes(record);
            boolean isNew = group.offsets().get(record.topic(), record.partition()) == null;
            newBytes += isNew ? bytes : 0;
            grownBytes += bytes;
        }
        if (!limits.budget().admitsNew(group.id(), newBytes) || !limits.budget().admitsGrowth(group.id(), grownBytes)) {
            return Errors.INVALID_COMMIT_OFFSET_SIZE;
        }
        Errors error = write.apply(List.copyOf(records));
        return error == Errors.MESSAGE_TOO_LARGE ? Errors.INVALID_COMMIT_OFFSET_SIZE : error;
    }

    /** Of several for one partition, the last counts. */
    private Collection<GroupRecord.Offset> validRecords(
            ClusterImage image, long wallMs, Predicate<OffsetCommitRequestTopic> allowed) {
        Map<TopicPartition, GroupRecord.Offset> records = new LinkedHashMap<>();
        long expireTimeMs = request.retentionTimeMs() == DEFAULT_RETENTION
                ? CommittedOffset.NO_EXPIRY
                : Math.max(0, LongMath.saturatedAdd(wallMs, request.retentionTimeMs()));
        for (OffsetCommitRequestTopic named : request.topics()) {
            TopicImage topic = allowed.test(named) ? resolve(named, image) : null;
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
        return records.values();
    }

    private @Nullable TopicImage resolve(OffsetCommitRequestTopic topic, ClusterImage image) {
        return byTopicId ? image.topic(topic.topicId()) : image.topic(topic.name());
    }

    private Errors objection(@Nullable TopicImage topic, OffsetCommitRequestPartition partition) {

        if (topic == null || topic.partition(partition.partitionIndex()) == null) {
            return Errors.UNKNOWN_TOPIC_OR_PARTITION;
        }
        // Kafka holds characters against the limit, in spite of the key's name.
        String metadata = metadata(partition);
        boolean fits = metadata.length() <= limits.maxMetadataLength() && FieldWriter.fits(metadata);
        return fits ? Errors.NONE : Errors.OFFSET_METADATA_TOO_LARGE;
    }

    private static String metadata(OffsetCommitRequestPartition partition) {
        String metadata = partition.committedMetadata();
        return metadata == null || metadata.isEmpty() ? "" : metadata;
    }

    /** Duplicates are answered as often as they were asked, which takes fewer bytes than asking did. */
    private OffsetCommitResponseData response(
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
}
