package io.klamm.replica.offsets;

import static org.apache.kafka.common.requests.ListOffsetsRequest.EARLIEST_LOCAL_TIMESTAMP;
import static org.apache.kafka.common.requests.ListOffsetsRequest.EARLIEST_PENDING_UPLOAD_TIMESTAMP;
import static org.apache.kafka.common.requests.ListOffsetsRequest.EARLIEST_TIMESTAMP;
import static org.apache.kafka.common.requests.ListOffsetsRequest.LATEST_TIERED_TIMESTAMP;
import static org.apache.kafka.common.requests.ListOffsetsRequest.LATEST_TIMESTAMP;
import static org.apache.kafka.common.requests.ListOffsetsRequest.MAX_TIMESTAMP;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.IoThreads;
import io.klamm.log.FoundOffset;
import io.klamm.log.Log;
import io.klamm.replica.partition.DiskWork;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsTopicResponse;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Finds a partition's first offset, its end, or the offset of a time. */
@Serves(api = ApiKeys.LIST_OFFSETS, minVersion = 0, maxVersion = 11)
public final class ListOffsetsHandler implements ApiHandler<ListOffsetsRequestData, ListOffsetsResponseData> {
    /** The negative times that ask for something else, each with the first version that has it. */
    private static final Map<Long, Integer> SPECIAL_TIMES = Map.of(
            LATEST_TIMESTAMP, 0,
            EARLIEST_TIMESTAMP, 0,
            MAX_TIMESTAMP, 7,
            EARLIEST_LOCAL_TIMESTAMP, 8,
            LATEST_TIERED_TIMESTAMP, 9,
            EARLIEST_PENDING_UPLOAD_TIMESTAMP, 11);

    private static final short FIRST_WITH_LEADER_EPOCH = 4;

    private static final short FIRST_WITH_OFFSET_NOT_AVAILABLE = 5;

    private final Partitions partitions;
    private final IoThreads ioThreads;
    private final UnreadTimes unreadTimes;

    @Inject
    public ListOffsetsHandler(Partitions partitions, IoThreads ioThreads, UnreadTimes unreadTimes) {
        this.unreadTimes = unreadTimes;
        this.partitions = partitions;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<ListOffsetsResponseData> handle(Caller caller, ListOffsetsRequestData request) {
        short version = caller.apiVersion();
        Set<TopicPartition> repeated = version == 0 ? Set.of() : repeatedIn(request);
        ListOffsetsResponseData reply = new ListOffsetsResponseData();
        DiskWork searches = new DiskWork(ioThreads);
        boolean ofBroker = request.replicaId() >= 0 && caller.access().mayOnClusterQuietly(AclOperation.CLUSTER_ACTION);
        for (ListOffsetsTopic topic : request.topics()) {
            ListOffsetsTopicResponse answers = new ListOffsetsTopicResponse().setName(topic.name());
            reply.topics().add(answers);
            boolean allowed = ofBroker || caller.access().mayOnTopic(AclOperation.DESCRIBE, topic.name());
            for (ListOffsetsPartition asked : topic.partitions()) {
                ListOffsetsPartitionResponse answer =
                        new ListOffsetsPartitionResponse().setPartitionIndex(asked.partitionIndex());
                answers.partitions().add(answer);
                if (!allowed) {
                    answer.setErrorCode(Errors.TOPIC_AUTHORIZATION_FAILED.code());
                    continue;
                }
                Errors error = repeated.contains(new TopicPartition(topic.name(), asked.partitionIndex()))
                        ? Errors.INVALID_REQUEST
                        : lookUp(
                                TopicRef.named(topic.name()),
                                asked,
                                version,
                                request.isolationLevel() == IsolationLevel.READ_COMMITTED.id(),
                                searches,
                                found -> fill(answer, found, version));
                if (error != Errors.NONE) {
                    answer.setErrorCode(error.code());
                } else if (ofBroker) {
                    addUnreadTimes(topic.name(), asked, answer, searches);
                }
            }
        }
        return searches.thenAnswer(reply);
    }

    private void addUnreadTimes(
            String topic, ListOffsetsPartition asked, ListOffsetsPartitionResponse answer, DiskWork searches) {
        long[] offsets = UnreadField.in(asked);
        Partition partition = partitions.find(TopicRef.named(topic), asked.partitionIndex());
        if (partition != null && offsets.length > 0) {
            searches.add(
                    partition.log(),
                    () -> answer.unknownTaggedFields()
                            .add(UnreadField.of(Arrays.stream(offsets)
                                    .map(offset -> unreadTimes.oldestMs(partition, offset))
                                    .toArray())));
        }
    }

    private static Set<TopicPartition> repeatedIn(ListOffsetsRequestData request) {
        Set<TopicPartition> seen = new HashSet<>();
        return request.topics().stream()
                .flatMap(topic -> topic.partitions().stream()
                        .map(asked -> new TopicPartition(topic.name(), asked.partitionIndex())))
                .filter(partition -> !seen.add(partition))
                .collect(Collectors.toSet());
    }

    private Errors lookUp(
            TopicRef topic,
            ListOffsetsPartition asked,
            short version,
            boolean onlyStable,
            DiskWork searches,
            Consumer<FoundOffset> answer) {
        long time = asked.timestamp();
        if (time < 0 && version < SPECIAL_TIMES.getOrDefault(time, Integer.MAX_VALUE)) {
            return Errors.UNSUPPORTED_VERSION;
        }
        Partition partition = partitions.find(topic, asked.partitionIndex());
        if (partition == null) {
            return partitions.whyMissing(topic, asked.partitionIndex());
        }
        Leading leading = partition.leading();
        Errors error = partition.checkLeader(leading, asked.currentLeaderEpoch());
        if (leading == null || error != Errors.NONE) {
            return error;
        }
        long end = onlyStable
                ? partition.log().stableOffset()
                : partition.log().highWatermark(); // An earlier leader may have shown a higher end.
        FoundOffset unsure = leading.knowsWatermark()
                ? null
                : FoundOffset.none(
                        version < FIRST_WITH_OFFSET_NOT_AVAILABLE
                                ? Errors.LEADER_NOT_AVAILABLE
                                : Errors.OFFSET_NOT_AVAILABLE);
        Log log = partition.log();
        if (unsure != null && (time == LATEST_TIMESTAMP || time == MAX_TIMESTAMP)) {
            answer.accept(unsure);
        } else if (time >= 0) {
            searches.add(log, () -> answer.accept(search(log, time, end, version, unsure)));
        } else if (time == MAX_TIMESTAMP) {
            searches.add(log, () -> answer.accept(below(end, log.largestTimestamp())));
        } else if (time == LATEST_TIMESTAMP) {
            answer.accept(new FoundOffset(Errors.NONE, -1, end, leading.leaderEpoch()));
        } else if (time == EARLIEST_TIMESTAMP || time == EARLIEST_LOCAL_TIMESTAMP) {
            long start = log.startOffset();
            answer.accept(new FoundOffset(Errors.NONE, -1, start, log.leaderEpochAt(start)));
        } else {
            // The others ask about tiered storage, and every record is local.
            answer.accept(FoundOffset.none(Errors.NONE));
        }
        return Errors.NONE;
    }

    /** Version 0 asks where to start so as to miss nothing since {@code time}; past the last record, that is the end. */
    private static FoundOffset search(Log log, long time, long end, short version, @Nullable FoundOffset unsure) {
        FoundOffset found = below(end, log.firstAtOrAfter(time));
        if (found.error() != Errors.NONE || found.offset() >= 0) {
            return found;
        }
        if (unsure != null) {
            return unsure;
        }
        return version == 0 ? new FoundOffset(Errors.NONE, -1, end, -1) : found;
    }

    private static FoundOffset below(long end, FoundOffset found) {
        return found.offset() < end ? found : FoundOffset.none(Errors.NONE);
    }

    private static void fill(ListOffsetsPartitionResponse answer, FoundOffset found, short version) {
        answer.setErrorCode(found.error().code())
                .setTimestamp(found.timestamp())
                .setOffset(found.offset());
        if (version >= FIRST_WITH_LEADER_EPOCH) {
            answer.setLeaderEpoch(found.leaderEpoch());
        }
    }
}
