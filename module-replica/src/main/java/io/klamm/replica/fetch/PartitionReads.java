package io.klamm.replica.fetch;

import io.klamm.log.Abort;
import io.klamm.log.Blocking;
import io.klamm.log.EpochEnd;
import io.klamm.log.Log;
import io.klamm.log.Reach;
import io.klamm.log.ReadResult;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.Partition;
import java.util.ArrayList;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.BaseRecords;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.replica.ClientMetadata;
import org.jspecify.annotations.Nullable;

/** Reads single partitions for one request, by the rules for its kind of reader. It has no state of its own. */
record PartitionReads(Reader reader, ReadReplicas readReplicas) {
    private static final short FIRST_WITH_STORAGE_ERROR = 6;
    private static final short FIRST_WITH_ZSTD = 10;

    /** Null if it would block. */
    @Nullable
    Reading read(Partition partition, Cursor cursor, int maxBytes, boolean wholeFirstBatch, Blocking blocking) {
        Log log = partition.log();
        if (reader.version() < FIRST_WITH_ZSTD && log.config().compressionType().equals("zstd")) {
            return failed(cursor, Errors.UNSUPPORTED_COMPRESSION_TYPE);
        }
        Leading leading = partition.leading();
        Errors error = leading == null && reader.mayReadFollowers()
                ? partition.checkFollower(cursor.leaderEpoch)
                : partition.checkLeader(leading, cursor.leaderEpoch);
        Reading instead = error != Errors.NONE
                ? refused(cursor, error)
                : leading == null ? null : redirect(partition, leading, cursor);
        if (instead != null) {
            return unlessOver(leading, cursor, instead);
        }
        ReadResult result = log.read(reader.reach(), cursor.offset, maxBytes, wholeFirstBatch, blocking);
        if (result instanceof ReadResult.Batches batches) {
            Reading reading = found(cursor, log, batches.slice(), batches.more());
            for (Abort abort : batches.aborted()) {
                reading.answer()
                        .abortedTransactions()
                        .add(new FetchResponseData.AbortedTransaction()
                                .setProducerId(abort.producerId())
                                .setFirstOffset(abort.firstOffset()));
            }
            return unlessOver(leading, cursor, reading);
        } else if (result instanceof ReadResult.Nothing nothing) {
            return unlessOver(leading, cursor, found(cursor, log, MemoryRecords.EMPTY, nothing.more()));
        } else if (result instanceof ReadResult.Failed failed) {
            return unlessOver(
                    leading,
                    cursor,
                    failed.error() == Errors.OFFSET_OUT_OF_RANGE
                            ? outOfRange(leading, cursor, log)
                            : refused(cursor, failed.error()));
        }
        return null;
    }

    /** What the leader answers in place of records, if anything. It also takes note of how far a follower has come. */
    private @Nullable Reading redirect(Partition partition, Leading leading, Cursor cursor) {
        Log log = partition.log();
        if (cursor.offset < log.startOffset()) {
            return outOfRange(leading, cursor, log);
        }
        EpochEnd parting = leading.divergence(cursor.lastEpoch, cursor.offset);
        if (parting != null) {
            Reading reading = found(cursor, log, MemoryRecords.EMPTY, false);
            reading.answer().divergingEpoch().setEpoch(parting.leaderEpoch()).setEndOffset(parting.endOffset());
            return reading;
        }
        if (cursor.offset > log.endOffset()) {
            return outOfRange(leading, cursor, log);
        }
        if (reader.isFollower()
                && !leading.fetched(reader.brokerId(), reader.brokerEpoch(), cursor.startOffset, cursor.offset)) {
            return refused(cursor, Errors.NOT_LEADER_OR_FOLLOWER);
        }
        ClientMetadata client = reader.client();
        int replica = client == null
                ? ReadReplicas.THE_LEADER
                : readReplicas.select(partition, leading, client, cursor.offset);
        if (replica == ReadReplicas.THE_LEADER) {
            return null;
        }
        Reading reading = found(cursor, log, MemoryRecords.EMPTY, false);
        reading.answer().setPreferredReadReplica(replica);
        return reading;
    }

    /** A log that no longer leads may have been cut and written anew while it was read. */
    private Reading unlessOver(@Nullable Leading leading, Cursor cursor, Reading reading) {
        if (leading == null || !leading.isOver()) {
            return reading;
        }
        reading.release();
        return refused(cursor, Errors.NOT_LEADER_OR_FOLLOWER);
    }

    /** Only the leader can tell that an offset does not exist. A follower hears where the log is. */
    private Reading outOfRange(@Nullable Leading leading, Cursor cursor, Log log) {
        Reading reading = refused(cursor, leading == null ? Errors.NOT_LEADER_OR_FOLLOWER : Errors.OFFSET_OUT_OF_RANGE);
        if (reader.isFollower()) {
            reading.answer().setLogStartOffset(log.startOffset()).setHighWatermark(log.highWatermark());
        }
        return reading;
    }

    private Reading found(Cursor cursor, Log log, BaseRecords records, boolean more) {
        // Taken after the read, so that they cover all the records.
        long stableOffset = log.stableOffset();
        long highWatermark = log.highWatermark();
        FetchResponseData.PartitionData answer = new FetchResponseData.PartitionData()
                .setPartitionIndex(cursor.key.index())
                .setHighWatermark(highWatermark)
                .setLastStableOffset(stableOffset)
                .setLogStartOffset(log.startOffset())
                .setAbortedTransactions(reader.reach() == Reach.STABLE ? new ArrayList<>() : null)
                .setRecords(records);
        return new Reading(answer, more);
    }

    /** As in Kafka, a replica's own error comes with no list of transactions, and the request's with an empty one. */
    private Reading refused(Cursor cursor, Errors error) {
        Reading reading = failed(cursor, error);
        reading.answer().setAbortedTransactions(null);
        return reading;
    }

    Reading failed(Cursor cursor, Errors error) {
        boolean unknownToClient = error == Errors.KAFKA_STORAGE_ERROR && reader.version() < FIRST_WITH_STORAGE_ERROR;
        FetchResponseData.PartitionData answer = new FetchResponseData.PartitionData()
                .setPartitionIndex(cursor.key.index())
                .setErrorCode((unknownToClient ? Errors.NOT_LEADER_OR_FOLLOWER : error).code())
                .setHighWatermark(-1)
                // Never null, which librdkafka cannot parse.
                .setRecords(MemoryRecords.EMPTY);
        return new Reading(answer, false);
    }
}
