package io.klamm.console.view;

import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import io.klamm.console.visit.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.Records;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.apache.kafka.common.utils.internals.ByteUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes a page of records out of batches. It streams them and keeps only their starts, since the client library would
 * inflate a record of 128 MiB onto the broker's heap. One request's thread owns it.
 */
final class RecordReader {
    static final int PAGE_RECORDS = 50;

    private static final int KEY_BYTES = 1 << 10;
    private static final int VALUE_BYTES = 16 << 10;
    private static final int HEADERS = 20;
    private static final int HEADER_BYTES = 256;
    private static final long MAX_INFLATED_BYTES = 256 << 20;

    final List<RecordRow> rows = new ArrayList<>();

    /** The first offset that has not been looked at. */
    long next;

    private long inflatedBytes;

    RecordReader(long from) {
        next = from;
    }

    boolean wantsMore() {
        return rows.size() < PAGE_RECORDS && inflatedBytes < MAX_INFLATED_BYTES;
    }

    void read(Records records) {
        for (RecordBatch batch : records.batches()) {
            if (!wantsMore()) {
                return;
            }
            try {
                boolean whole = (batch instanceof DefaultRecordBatch current && !batch.isControlBatch())
                        ? stream(current)
                        : decode(batch);
                if (whole) {
                    next = Math.max(next, batch.nextOffset());
                }
            } catch (IOException | KafkaException | IllegalArgumentException e) {
                throw new Refusal(502, "The batch that ends at offset " + batch.lastOffset() + " cannot be read.");
            }
        }
    }

    /** Returns whether it got to the batch's end. */
    private boolean stream(DefaultRecordBatch batch) throws IOException {
        try (InputStream in = batch.recordInputStream(BufferSupplier.NO_CACHING)) {
            for (int left = requireNonNull(batch.countOrNull()); left > 0; left--) {
                if (!wantsMore()) {
                    return false;
                }
                int sizeBytes = ByteUtils.readVarint(in);
                inflatedBytes += sizeBytes;
                CountingInputStream body = new CountingInputStream(ByteStreams.limit(in, sizeBytes));
                take(batch, body);
                ByteStreams.skipFully(body, sizeBytes - body.getCount());
            }
        }
        return true;
    }

    private void take(DefaultRecordBatch batch, InputStream body) throws IOException {
        ByteStreams.skipFully(body, 1);
        long createdMs = batch.baseTimestamp() + ByteUtils.readVarlong(body);
        long offset = batch.baseOffset() + ByteUtils.readVarint(body);
        if (offset < next) {
            return;
        }
        Excerpt key = field(body, KEY_BYTES);
        Excerpt value = field(body, VALUE_BYTES);
        int headerCount = ByteUtils.readVarint(body);
        List<RecordRow.Header> headers = new ArrayList<>();
        while (headers.size() < Math.min(headerCount, HEADERS)) {
            headers.add(new RecordRow.Header(field(body, HEADER_BYTES), field(body, HEADER_BYTES)));
        }
        long timeMs = batch.timestampType() == TimestampType.LOG_APPEND_TIME ? batch.maxTimestamp() : createdMs;
        add(new RecordRow(offset, timeMs, key, value, headers, headerCount, null));
    }

    private static @Nullable Excerpt field(InputStream body, int limitBytes) throws IOException {
        int sizeBytes = ByteUtils.readVarint(body);
        if (sizeBytes < 0) {
            return null;
        }
        byte[] start = body.readNBytes(Math.min(sizeBytes, limitBytes));
        ByteStreams.skipFully(body, sizeBytes - start.length);
        return Excerpt.of(start, sizeBytes);
    }

    /** For markers, and for the formats before Kafka 0.11, which only inherited logs hold. */
    private boolean decode(RecordBatch batch) {
        for (org.apache.kafka.common.record.internal.Record record : batch) {
            if (!wantsMore()) {
                return false;
            }
            if (record.offset() >= next) {
                add(
                        batch.isControlBatch()
                                ? new RecordRow(
                                        record.offset(),
                                        record.timestamp(),
                                        null,
                                        null,
                                        List.of(),
                                        0,
                                        ControlRecordType.parse(record.key()).name())
                                : new RecordRow(
                                        record.offset(),
                                        record.timestamp(),
                                        field(record.key(), KEY_BYTES),
                                        field(record.value(), VALUE_BYTES),
                                        List.of(),
                                        0,
                                        null));
            }
        }
        return true;
    }

    private static @Nullable Excerpt field(@Nullable ByteBuffer bytes, int limitBytes) {
        return bytes == null
                ? null
                : Excerpt.of(Utils.toArray(bytes, Math.min(bytes.remaining(), limitBytes)), bytes.remaining());
    }

    private void add(RecordRow row) {
        rows.add(row);
        next = row.offset() + 1;
    }
}
