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
        try (Payload payload = Payload.onHeapIfDense(batch, blocking)) {
            RecordCheck check = new RecordCheck(payload, config, nowMs);
            int count = batch.getInt(Batch.RECORD_COUNT);
            long firstTimestamp = batch.getLong(Batch.FIRST_TIMESTAMP);
            for (int index = check.skim(0, count, firstTimestamp);
                    index < count;
                    index = check.skim(index + 1, count, firstTimestamp)) {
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

    /**
     * Passes over the records from {@code from} on that are on the heap as a whole and plainly fine, and returns the index of
     * the first that is not. It accepts only what {@link #record} would, at a fraction of the cost, and leaves every
     * refusal to that.
     */
    private int skim(int from, int count, long firstTimestamp) throws BadBatchException {
        ByteBuffer window = payload.window();
        if (!window.hasArray()) {
            return from;
        }
        int limit = window.arrayOffset() + payload.windowLimit() - Skimmer.OVERRUN_BYTES;
        int first = window.arrayOffset() + payload.windowIndex();
        int start = first;
        Skimmer in = new Skimmer(window.array(), start);
        int index = from;
        records:
        for (; index < count && start < limit; index++) {
            int size = in.zigzag();
            if (!Skimmer.isCount(size) || size >> 1 > limit - in.at) {
                break;
            }
            int end = in.at + (size >> 1);
            in.at++;
            int time = in.zigzag();
            long timestamp = firstTimestamp + ((time >>> 1) ^ -(time & 1));
            if (time < 0 || timestamp < earliestMs || timestamp > latestMs || in.zigzag() != 2L * index) {
                break;
            }
            int key = in.zigzag();
            if ((needsKeys && key == Skimmer.NULL) || !in.skip(key, end) || !in.skip(in.zigzag(), end)) {
                break;
            }
            int headers = in.zigzag();
            for (; headers > 0; headers -= 2) {
                int name = in.zigzag();
                if (name == Skimmer.NULL || !in.skip(name, end) || !in.skip(in.zigzag(), end)) {
                    break records;
                }
            }
            if (headers != 0 || in.at != end) {
                break;
            }
            if (timestamp > maxTimestamp) {
                maxTimestamp = timestamp;
            }
            start = end;
        }
        payload.skip(start - first);
        return index;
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
