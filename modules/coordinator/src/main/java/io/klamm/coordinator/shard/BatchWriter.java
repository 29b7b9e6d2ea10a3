package io.klamm.coordinator.shard;

import static java.util.concurrent.CompletableFuture.completedStage;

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

/** Encodes records into one batch, and appends it. */
final class BatchWriter<R> {
    /** Where a codec is set, encoding stops at this size rather than at the topic's limit for a batch. It takes a few times as much heap, on each shard's thread. */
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

    /** The result's own error is one that {@code Turn.write} may return; that of its commit is the log's. */
    Appended append(List<R> records, long wallMs) {
        int maxBatchBytes = log.maxBatchBytes();
        long roomBytes = settings.compression() == CompressionType.NONE
                ? maxBatchBytes
                : Math.max(maxBatchBytes, MAX_BYTES_TO_COMPRESS);
        List<SimpleRecord> encoded = new ArrayList<>();
        for (R record : records) {
            if (codec.leastBytes(record) > roomBytes) {
                return refused(Errors.MESSAGE_TOO_LARGE);
            }
            SimpleRecord stored = codec.encode(record, wallMs);
            roomBytes -= stored.key().remaining();
            roomBytes -= stored.value() == null ? 0 : stored.value().remaining();
            if (roomBytes < 0) {
                return refused(Errors.MESSAGE_TOO_LARGE);
            }
            encoded.add(stored);
        }
        MemoryRecords batch = MemoryRecords.withRecords(compression, encoded.toArray(SimpleRecord[]::new));
        if (batch.sizeInBytes() > maxBatchBytes) {
            return refused(Errors.MESSAGE_TOO_LARGE);
        }
        Appended appended = log.append(batch, settings.commitTimeoutMs());
        return switch (appended.error()) {
            case NONE -> appended;
            case MESSAGE_TOO_LARGE, RECORD_LIST_TOO_LARGE -> refused(Errors.MESSAGE_TOO_LARGE);
            default -> refused(forClient(appended.error()));
        };
    }

    /** A coordinator's clients know nothing of its partition, and would give up on the partition's errors. */
    static Errors forClient(Errors logError) {
        return switch (logError) {
            case NOT_LEADER_OR_FOLLOWER, FENCED_LEADER_EPOCH, KAFKA_STORAGE_ERROR -> Errors.NOT_COORDINATOR;
            default -> Errors.COORDINATOR_NOT_AVAILABLE;
        };
    }

    private static Appended refused(Errors error) {
        return new Appended(error, -1, completedStage(error));
    }
}
