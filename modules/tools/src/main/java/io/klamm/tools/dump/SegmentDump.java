package io.klamm.tools.dump;

import com.google.common.primitives.Ints;
import io.klamm.log.batch.Batch;
import io.klamm.tools.decode.Fields;
import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.apache.kafka.common.utils.internals.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** Prints one segment. Unlike a broker's scan, it goes on past a damaged batch for as long as the lengths make sense. */
final class SegmentDump {
    private final Dump dump;
    private final SegmentFlags flags;
    private final @Nullable Payloads payloads;
    private long lastOffset = -1;

    SegmentDump(Dump dump, SegmentFlags flags, @Nullable Payloads payloads) {
        this.dump = dump;
        this.flags = flags;
        this.payloads = payloads;
    }

    void print(Path file, long baseOffset) throws IOException {
        dump.remark("Log starting offset: " + baseOffset);
        try (FileChannel channel = FileChannel.open(file)) {
            long sizeBytes = channel.size();
            long position = 0;
            for (int batchBytes = batchAt(channel, 0, sizeBytes);
                    batchBytes > 0;
                    batchBytes = batchAt(channel, position, sizeBytes)) {
                if (position + batchBytes > flags.maxBytes) {
                    return;
                }
                if (batchBytes > flags.maxBatchBytes) {
                    dump.fault("has a batch of " + batchBytes + " bytes at position " + position
                            + ", above --max-message-size.");
                } else {
                    print(
                            MemoryRecords.readableRecords(read(channel, position, batchBytes))
                                    .firstBatch(),
                            position);
                }
                position += batchBytes;
            }
            if (position < sizeBytes) {
                dump.remark("Found " + (sizeBytes - position) + " invalid bytes at the end of " + file.getFileName());
                dump.fault("has no whole batch at position " + position + ".");
            }
        }
    }

    /** The size of the batch, or 0 if no whole one is there. */
    private static int batchAt(FileChannel channel, long position, long fileBytes) throws IOException {
        if (fileBytes - position <= Batch.MAGIC) {
            return 0;
        }
        ByteBuffer start = read(channel, position, Batch.MAGIC + 1);
        long sizeBytes = start.getInt(Batch.LENGTH) + (long) Batch.PREFIX_BYTES;
        return Batch.canBe(start.get(Batch.MAGIC), sizeBytes) && sizeBytes <= fileBytes - position
                ? Ints.saturatedCast(sizeBytes)
                : 0;
    }

    private static ByteBuffer read(FileChannel channel, long position, int sizeBytes) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(sizeBytes);
        Utils.readFullyOrFail(channel, bytes, position, "a batch");
        return bytes.flip();
    }

    private void print(RecordBatch batch, long position) {
        String where = " in the batch at position " + position;
        try {
            boolean valid = batch.isValid();
            if (!valid) {
                dump.fault("has a wrong checksum" + where + ".");
            }
            dump.line("batch", fieldsOf(batch, position).and("isvalid", valid));
            if (flags.deep || payloads != null) {
                try (CloseableIterator<Record> records =
                        batch.streamingIterator(BufferSupplier.NO_CACHING, flags.maxBatchBytes)) {
                    records.forEachRemaining(record -> print(batch, record));
                }
            }
        } catch (ToolException ofTheCommand) {
            throw ofTheCommand;
        } catch (RuntimeException damage) {
            dump.fault("has something unreadable" + where + ": " + Failures.reason(damage));
        }
    }

    private static Fields fieldsOf(RecordBatch batch, long position) {
        Fields line = new Fields();
        if (batch.magic() < Batch.CURRENT_MAGIC) {
            line.and("offset", batch.lastOffset());
        } else {
            line.and("baseOffset", batch.baseOffset())
                    .and("lastOffset", batch.lastOffset())
                    .and("count", batch.countOrNull())
                    .and("baseSequence", batch.baseSequence())
                    .and("lastSequence", batch.lastSequence())
                    .and("producerId", batch.producerId())
                    .and("producerEpoch", batch.producerEpoch())
                    .and("partitionLeaderEpoch", batch.partitionLeaderEpoch())
                    .and("isTransactional", batch.isTransactional())
                    .and("isControl", batch.isControlBatch())
                    .and("deleteHorizonMs", batch.deleteHorizonMs());
        }
        return line.and("position", position)
                .and(batch.timestampType().toString(), batch.maxTimestamp())
                .and("size", batch.sizeInBytes())
                .and("magic", batch.magic())
                .and("compresscodec", batch.compressionType())
                .and("crc", batch.checksum());
    }

    private void print(RecordBatch batch, Record record) {
        if (lastOffset >= 0 && record.offset() <= lastOffset) {
            dump.fault("has the offset " + record.offset() + " after " + lastOffset + ".");
        }
        lastOffset = record.offset();
        Fields line = flags.skipsMetadata ? new Fields() : metadataOf(batch, record);
        if (batch.isControlBatch()) {
            if (!flags.skipsMetadata) {
                addControl(record, line);
            }
        } else if (payloads != null) {
            try {
                payloads.add(record, line);
            } catch (ToolException | IllegalArgumentException undecodable) {
                dump.fault("has a record at offset " + record.offset() + " that cannot be decoded: "
                        + Failures.reason(undecodable));
            }
        }
        if (!line.toMap().isEmpty()) {
            dump.line("record", line);
        }
    }

    private static Fields metadataOf(RecordBatch batch, Record record) {
        boolean current = batch.magic() >= Batch.CURRENT_MAGIC;
        return new Fields()
                .and("offset", record.offset())
                .and(batch.timestampType().toString(), record.timestamp())
                .and("keySize", record.keySize())
                .and("valueSize", record.valueSize())
                .andIf(current, "sequence", record.sequence())
                .andIf(
                        current,
                        "headerKeys",
                        Stream.of(record.headers()).map(Header::key).toList());
    }

    private static void addControl(Record record, Fields line) {
        short typeId = ControlRecordType.parseTypeId(record.key());
        ControlRecordType type = ControlRecordType.fromTypeId(typeId);
        if (type == ControlRecordType.COMMIT || type == ControlRecordType.ABORT) {
            line.and("endTxnMarker", type)
                    .and(
                            "coordinatorEpoch",
                            EndTransactionMarker.deserialize(record).coordinatorEpoch());
        } else {
            line.and("controlType", type + "(" + typeId + ")");
        }
    }
}
