package io.klamm.replica.partition;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.FileSlice;
import io.klamm.core.api.TxnMarker;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.log.Reach;
import io.klamm.log.ReadResult;
import io.klamm.replica.LeaderLog;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** A coordinator's access to its partition, which ends with the leader epoch. */
record EpochLog(Partition partition, Leading leading) implements LeaderLog {
    @Override
    public int leaderEpoch() {
        return leading.leaderEpoch();
    }

    @Override
    public long startOffset() {
        return partition.log().startOffset();
    }

    @Override
    public long endOffset() {
        return partition.log().endOffset();
    }

    @Override
    public long highWatermark() {
        return partition.log().highWatermark();
    }

    @Override
    public int maxBatchBytes() {
        return partition.log().config().maxMessageBytes();
    }

    @Override
    public MemoryRecords read(long offset, int maxBytes) {
        if (leading.isOver()) {
            throw Errors.NOT_LEADER_OR_FOLLOWER.exception();
        }
        ReadResult result = partition.log().read(Reach.COMMITTED, offset, maxBytes, true, Blocking.ALLOWED);
        if (result instanceof ReadResult.Failed failed) {
            throw failed.error().exception();
        }
        return result instanceof ReadResult.Batches batches ? copy(batches.slice()) : MemoryRecords.EMPTY;
    }

    private MemoryRecords copy(FileSlice slice) {
        try {
            ByteBuffer bytes = ByteBuffer.allocate(slice.sizeInBytes());
            while (bytes.hasRemaining()) {
                if (slice.channel().read(bytes, slice.position() + bytes.position()) < 0) {
                    throw new EOFException("a segment ends before the records that were found in it");
                }
            }
            return MemoryRecords.readableRecords(bytes.flip());
        } catch (IOException e) {
            throw Errors.KAFKA_STORAGE_ERROR.exception(
                    "Cannot read " + partition.id().topicPartition() + ": " + e);
        } finally {
            slice.release();
        }
    }

    @Override
    public Appended append(MemoryRecords batch, boolean acksAll, long commitTimeoutMs) {
        AppendResult result = leading.append(batch.buffer(), AppendOrigin.COORDINATOR, acksAll, Blocking.ALLOWED);
        return !acksAll && result instanceof AppendResult.Stored stored
                ? new Appended(Errors.NONE, stored.baseOffset(), completedFuture(Errors.NONE), null)
                : outcomeOf(result, commitTimeoutMs);
    }

    @Override
    public Appended appendMarker(TxnMarker marker, long commitTimeoutMs) {
        return outcomeOf(leading.appendMarker(marker, Blocking.ALLOWED), commitTimeoutMs);
    }

    /** Of an append that did not have to block. */
    Appended outcomeOf(AppendResult result, long commitTimeoutMs) {
        if (result instanceof AppendResult.Unverified unverified) {
            return new Appended(
                    Errors.INVALID_TXN_STATE, -1, completedFuture(Errors.INVALID_TXN_STATE), unverified.confirm());
        }
        if (!(result instanceof AppendResult.Stored stored)) {
            return Appended.refused(((AppendResult.Refused) result).error());
        }
        CompletableFuture<Errors> committed = new CompletableFuture<>();
        if (leading.isCommitted(stored.endOffset())) {
            committed.complete(Errors.NONE);
        } else {
            leading.whenCommitted(stored.endOffset(), commitTimeoutMs, committed::complete);
        }
        return new Appended(Errors.NONE, stored.baseOffset(), committed, null);
    }
}
