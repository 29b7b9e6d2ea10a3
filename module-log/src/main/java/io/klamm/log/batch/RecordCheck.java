package io.klamm.log.batch;

import io.klamm.config.TopicConfig;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Walks a producer's batch record by record, so that nothing is stored that a consumer could not read. One thread uses
 * it, for one batch. A record is, in zigzag varints:
 *
 * <pre>
 * length, attribute byte, timestamp delta, offset delta, key, value, header count, (header key, header value)...
 * </pre>
 */
final class RecordCheck {
    /** A refusal names at most this many records. */
    static final int MAX_RECORD_ERRORS = 1_000;

    private final Payload payload;
    private final boolean needsKeys;
    private final long earliestMs;
    private final long latestMs;
    private final List<AppendResult.RecordError> errors = new ArrayList<>(0);
    private Errors error = Errors.INVALID_RECORD;
    private @Nullable Flaw flaw;
    private long maxTimestamp = Batch.NO_TIMESTAMP;

    private RecordCheck(Payload payload, TopicConfig config, long nowMs) {
        this.payload = payload;
        needsKeys = config.compact();
        boolean bounded = config.messageTimestampType() == TimestampType.CREATE_TIME;
        long beforeMs = bounded ? config.messageTimestampBeforeMaxMs() : Long.MAX_VALUE;
        long afterMs = bounded ? config.messageTimestampAfterMaxMs() : Long.MAX_VALUE;
        earliestMs = beforeMs == Long.MAX_VALUE ? Long.MIN_VALUE : nowMs - beforeMs;
        latestMs = nowMs + Math.min(afterMs, Long.MAX_VALUE - nowMs);
    }

    /** Returns the largest of the records' timestamps, since some clients leave the header's unset. */
    static long run(ByteBuffer batch, TopicConfig config, long nowMs, Blocking blocking) throws BadBatchException {
        try (Payload payload = Payload.of(batch, blocking)) {
            RecordCheck check = new RecordCheck(payload, config, nowMs);
            int count = batch.getInt(Batch.RECORD_COUNT);
            long firstTimestamp = batch.getLong(Batch.FIRST_TIMESTAMP);
            for (int index = 0; index < count; index++) {
                check.record(index, firstTimestamp);
            }
            if (payload.hasMore()) {
                throw BadBatchException.invalid("The batch has bytes left over after its " + count + " records");
            }
            if (!check.errors.isEmpty()) {
                throw new BadBatchException(check.error, check.errors.get(0).message(), check.errors)
                        .because(check.flaw);
            }
            return check.maxTimestamp;
        }
    }

    private void record(int index, long firstTimestamp) throws BadBatchException {
        int sizeBytes = payload.readVarint();
        payload.expect(sizeBytes);
        long end = payload.position() + sizeBytes;
        payload.readByte();
        long timestamp = firstTimestamp + payload.readVarlong();
        int offsetDelta = payload.readVarint();
        boolean hasKey = skipField(index, end);
        skipField(index, end);
        int headers = payload.readVarint();
        if (headers != 0) {
            skipHeaders(index, headers, end);
        }
        if (payload.position() != end) {
            throw malformed(index, "does not fill the " + sizeBytes + " bytes that it announces");
        }
        if (offsetDelta != index) {
            throw malformed(index, "has the offset delta " + offsetDelta + "; deltas must count up from 0")
                    .because(Flaw.OFFSET_OR_SEQUENCE);
        }
        maxTimestamp = Math.max(maxTimestamp, timestamp);
        if (needsKeys && !hasKey) {
            refuseKeyless(index);
        } else if ((timestamp < earliestMs || timestamp > latestMs) && timestamp != Batch.NO_TIMESTAMP) {
            refuseTimestamp(index, timestamp);
        }
    }

    private void skipHeaders(int index, int count, long end) throws BadBatchException {
        if (count < 0) {
            throw malformed(index, "announces " + count + " headers");
        }
        for (int i = 0; i < count; i++) {
            if (!skipField(index, end)) {
                throw malformed(index, "has a header without a key");
            }
            skipField(index, end);
        }
    }

    /** False if the field is null. */
    private boolean skipField(int index, long end) throws BadBatchException {
        int sizeBytes = payload.readVarint();
        if (sizeBytes < -1 || payload.position() + Math.max(0, sizeBytes) > end) {
            throw malformed(index, "has a field of " + sizeBytes + " bytes, which does not fit in it");
        }
        payload.skip(Math.max(0, sizeBytes));
        return sizeBytes >= 0;
    }

    private void refuseKeyless(int index) {
        flaw = Flaw.NO_KEY;
        if (errors.size() < MAX_RECORD_ERRORS) {
            errors.add(new AppendResult.RecordError(index, "The topic is compacted, so each record needs a key"));
        }
    }

    private void refuseTimestamp(int index, long timestamp) {
        error = Errors.INVALID_TIMESTAMP;
        if (errors.size() < MAX_RECORD_ERRORS) {
            errors.add(new AppendResult.RecordError(
                    index, "The timestamp is " + timestamp + "; the topic accepts " + earliestMs + " to " + latestMs));
        }
    }

    private static BadBatchException malformed(int index, String what) {
        return BadBatchException.invalid("Record " + index + " " + what);
    }
}
