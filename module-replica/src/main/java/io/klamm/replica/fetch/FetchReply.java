package io.klamm.replica.fetch;

import io.klamm.core.api.FileSlice;
import io.klamm.log.Blocking;
import io.klamm.log.Log;
import io.klamm.log.ReadResult;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.FetchableTopicResponse;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.BaseRecords;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.jspecify.annotations.Nullable;

/** What one Fetch request has read so far, within its size limits. The thread that runs the request owns it. */
final class FetchReply {
    private static final short FIRST_WITH_STORAGE_ERROR = 6;
    private static final short FIRST_WITH_ZSTD = 10;

    /** @param more whether records were left behind */
    private record Reading(PartitionData answer, boolean more) {
        int sizeBytes() {
            return answer.records().sizeInBytes();
        }

        boolean failed() {
            return answer.errorCode() != Errors.NONE.code();
        }

        void release() {
            if (answer.records() instanceof FileSlice slice) {
                slice.release();
            }
        }
    }

    private final Partitions partitions;
    private final short version;
    private final boolean fromBroker;
    private final int minBytes;
    private final int maxBytes;
    private final Map<Cursor, Reading> readings = new LinkedHashMap<>();
    private long sizeBytes;
    private boolean urgent;

    FetchReply(Partitions partitions, FetchRequestData request, short version, int maxBytes) {
        this.partitions = partitions;
        this.version = version;
        this.maxBytes = Math.max(0, maxBytes);
        minBytes = request.minBytes();
        fromBroker = request.replicaId() >= 0 || request.replicaState().replicaId() >= 0;
    }

    /** Whether waiting would gain nothing, or keep an error from the client. */
    boolean isReady() {
        return urgent || sizeBytes >= minBytes;
    }

    /**
     * Reads at {@code cursor}, in place of what an earlier call read there.
     *
     * @return null, or the log on whose dir the call must be repeated because it would block
     */
    @Nullable
    Log read(Cursor cursor, Blocking blocking) {
        Partition partition = partitions.find(cursor.key.topic(), cursor.key.index());
        cursor.aboutToRead(partition);
        if (partition == null) {
            put(cursor, failed(cursor, partitions.whyMissing(cursor.key.topic(), cursor.key.index())));
            return null;
        }
        Errors error = check(partition, cursor);
        ReadResult result =
                error == Errors.NONE ? read(partition.log(), cursor, blocking) : new ReadResult.Failed(error);
        if (result instanceof ReadResult.Batches batches) {
            put(cursor, found(cursor, partition.log(), batches.slice(), batches.more()));
        } else if (result instanceof ReadResult.Nothing nothing) {
            put(cursor, found(cursor, partition.log(), MemoryRecords.EMPTY, nothing.more()));
        } else if (result instanceof ReadResult.Failed failed) {
            put(cursor, failed(cursor, failed.error()));
        } else {
            return partition.log();
        }
        return null;
    }

    private Errors check(Partition partition, Cursor cursor) {
        if (fromBroker) {
            return Errors.NOT_LEADER_OR_FOLLOWER;
        }
        if (version < FIRST_WITH_ZSTD
                && partition.log().config().compressionType().equals("zstd")) {
            return Errors.UNSUPPORTED_COMPRESSION_TYPE;
        }
        return partition.checkLeader(cursor.leaderEpoch);
    }

    private ReadResult read(Log log, Cursor cursor, Blocking blocking) {
        Reading earlier = readings.get(cursor);
        long othersBytes = sizeBytes - (earlier == null ? 0 : earlier.sizeBytes());
        int limit = (int) Math.max(0, Math.min(cursor.maxBytes, maxBytes - othersBytes));
        // The reply's first batch comes whatever its size, or the client could never get past it.
        return log.read(cursor.offset, limit, othersBytes == 0, blocking);
    }

    private static Reading found(Cursor cursor, Log log, BaseRecords records, boolean more) {
        // Taken after the read, so that it covers all the records.
        long highWatermark = log.highWatermark();
        PartitionData answer = new PartitionData()
                .setPartitionIndex(cursor.key.index())
                .setHighWatermark(highWatermark)
                .setLastStableOffset(highWatermark)
                .setLogStartOffset(log.startOffset())
                .setRecords(records);
        return new Reading(answer, more);
    }

    private Reading failed(Cursor cursor, Errors error) {
        boolean unknownToClient = error == Errors.KAFKA_STORAGE_ERROR && version < FIRST_WITH_STORAGE_ERROR;
        PartitionData answer = new PartitionData()
                .setPartitionIndex(cursor.key.index())
                .setErrorCode((unknownToClient ? Errors.NOT_LEADER_OR_FOLLOWER : error).code())
                .setHighWatermark(-1)
                // Never null, which librdkafka cannot parse.
                .setRecords(MemoryRecords.EMPTY);
        return new Reading(answer, false);
    }

    private void put(Cursor cursor, Reading reading) {
        Reading earlier = readings.put(cursor, reading);
        if (earlier != null) {
            sizeBytes -= earlier.sizeBytes();
            earlier.release();
        }
        sizeBytes += reading.sizeBytes();
        urgent |= reading.failed() || reading.more();
    }

    /** Hands the slices over to the reply, and tells a kept session where its next request must look. */
    FetchResponseData build(FetchSession session, boolean incremental) {
        FetchResponseData reply = new FetchResponseData().setSessionId(session.id);
        Map<TopicRef, List<PartitionData>> byTopic = new HashMap<>();
        readings.forEach((cursor, reading) -> {
            if (cursor.tell(reading.answer()) || !incremental) {
                byTopic.computeIfAbsent(cursor.key.topic(), topic -> addTopic(reply, topic))
                        .add(reading.answer());
            }
        });
        if (session.id != FetchSession.NO_ID) {
            prepareNextRequest(session);
        }
        readings.clear();
        return reply;
    }

    private static List<PartitionData> addTopic(FetchResponseData reply, TopicRef topic) {
        FetchableTopicResponse answers =
                new FetchableTopicResponse().setTopic(topic.name()).setTopicId(topic.id());
        reply.responses().add(answers);
        return answers.partitions();
    }

    /** Partitions that got nothing for lack of room go first next time, so that a busy one starves no other. */
    private void prepareNextRequest(FetchSession session) {
        List<Cursor> served = new ArrayList<>();
        readings.forEach((cursor, reading) -> {
            if (reading.sizeBytes() > 0) {
                served.add(cursor);
            } else if (reading.more() || reading.failed()) {
                session.keepDue(cursor);
            } else {
                cursor.watch();
            }
        });
        served.forEach(session::keepDue);
    }

    /** Releases the slices of a reply that will not be built. */
    void discard() {
        readings.values().forEach(Reading::release);
        readings.clear();
    }
}
