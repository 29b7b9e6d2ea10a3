package io.klamm.coordinator.shard;

import io.klamm.coordinator.machine.CoordinatorSettings;
import io.klamm.coordinator.machine.RecordCodec;
import io.klamm.replica.LeaderLog;
import io.klamm.replica.LeaderLog.Appended;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.jspecify.annotations.Nullable;

/** Turns a coordinator's records into one batch in its log. The shard's thread owns it. */
final class BatchWriter<R> {
    private static final long MAX_BYTES_TO_COMPRESS = Runtime.getRuntime().maxMemory() / 64;

    private final CoordinatorSettings settings;
    private final RecordCodec<R> codec;
    private final Compression compression;
    private final LeaderLog log;

    BatchWriter(CoordinatorSettings settings, RecordCodec<R> codec, LeaderLog log) {
        this.settings = settings;
        this.codec = codec;
        this.compression = Compression.of(settings.compression()).build();
        this.log = log;
    }

    /** Null if they cannot fit in one batch. */
    SimpleRecord @Nullable [] encode(List<R> records, long wallMs) {
        long roomBytes = settings.compression() == CompressionType.NONE
                ? log.maxBatchBytes()
                : Math.max(log.maxBatchBytes(), MAX_BYTES_TO_COMPRESS);
        List<SimpleRecord> encoded = new ArrayList<>();
        for (R record : records) {
            if (codec.leastBytes(record) > roomBytes) {
                return null;
            }
            SimpleRecord stored = codec.encode(record, wallMs);
            roomBytes -= stored.key().remaining();
            roomBytes -= stored.value() == null ? 0 : stored.value().remaining();
            if (roomBytes < 0) {
                return null;
            }
            encoded.add(stored);
        }
        return encoded.toArray(SimpleRecord[]::new);
    }

    Appended append(SimpleRecord[] records, boolean acksAll) {
        return append(MemoryRecords.withRecords(compression, records), acksAll);
    }

    Appended appendInTransaction(long producerId, short producerEpoch, SimpleRecord[] records) {
        return append(MemoryRecords.withTransactionalRecords(compression, producerId, producerEpoch, 0, records), true);
    }

    private Appended append(MemoryRecords batch, boolean acksAll) {
        if (batch.sizeInBytes() > log.maxBatchBytes()) {
            return Appended.refused(Errors.MESSAGE_TOO_LARGE);
        }
        Appended appended = log.append(batch, acksAll, settings.commitTimeoutMs());
        return switch (appended.error()) {
            case NONE, INVALID_TXN_STATE, INVALID_PRODUCER_EPOCH -> appended;
            case MESSAGE_TOO_LARGE, RECORD_LIST_TOO_LARGE -> Appended.refused(Errors.MESSAGE_TOO_LARGE);
            default -> Appended.refused(forClient(appended.error()));
        };
    }

    /** What a client is told of an error of the log: to look for the coordinator again, or to wait for this one. */
    static Errors forClient(Errors logError) {
        return switch (logError) {
            case NOT_LEADER_OR_FOLLOWER, FENCED_LEADER_EPOCH, KAFKA_STORAGE_ERROR -> Errors.NOT_COORDINATOR;
            default -> Errors.COORDINATOR_NOT_AVAILABLE;
        };
    }
}
