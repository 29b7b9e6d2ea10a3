package io.klamm.integration.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.Utils;

/** Record batches as scripts write them, and as replies are compared. */
final class Batches {
    /** {@code damage} is {@code checksum} or {@code cut}. */
    private static final Config DEFAULTS = ConfigFactory.parseString("""
            values: [a], key: k, codec: none, time: 1000, offset: 0, damage: none
            producer: -1, epoch: -1, sequence: -1, transactional: false, control: false
            """);

    private Batches() {}

    /** A batch that names no {@code magic} has the newest that its version of Produce may carry. */
    static byte[] build(List<?> batches, int produceVersion) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (Object batch : batches) {
            Map<String, Object> fields = new HashMap<>(Map.of("magic", Math.max(0, Math.min(2, produceVersion - 1))));
            ((Map<?, ?>) batch).forEach((name, value) -> fields.put((String) name, value));
            all.writeBytes(build(ConfigFactory.parseMap(fields).withFallback(DEFAULTS)));
        }
        return all.toByteArray();
    }

    /** The whole batches. A reply may end in part of one, which clients ignore. */
    static List<Map<String, Object>> describe(byte[] bytes) {
        List<Map<String, Object>> batches = new ArrayList<>();
        for (RecordBatch batch :
                MemoryRecords.readableRecords(ByteBuffer.wrap(bytes)).batches()) {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("BaseOffset", batch.baseOffset());
            fields.put("Valid", batch.isValid());
            fields.put("Magic", batch.magic());
            fields.put("Codec", batch.compressionType());
            fields.put("LeaderEpoch", batch.partitionLeaderEpoch());
            fields.put("TimestampType", batch.timestampType());
            fields.put("MaxTimestamp", batch.maxTimestamp());
            fields.put("ProducerId", batch.producerId());
            fields.put("ProducerEpoch", batch.producerEpoch());
            fields.put("Sequence", batch.baseSequence());
            fields.put("Transactional", batch.isTransactional());
            fields.put("Control", batch.isControlBatch());
            fields.put("Records", Streams.stream(batch).map(Batches::describe).toList());
            batches.add(fields);
        }
        return batches;
    }

    private static Map<String, Object> describe(Record record) {
        return ImmutableMap.of(
                "Offset", record.offset(),
                "Timestamp", record.timestamp(),
                "Content", hex(record.key()) + "=" + hex(record.value()));
    }

    private static String hex(ByteBuffer bytes) {
        return bytes == null ? "null" : HexFormat.of().formatHex(Utils.toArray(bytes));
    }

    private static byte[] build(Config batch) {
        MemoryRecordsBuilder builder = MemoryRecords.builder(
                ByteBuffer.allocate(1024),
                (byte) batch.getInt("magic"),
                Compression.of(batch.getString("codec")).build(),
                TimestampType.CREATE_TIME,
                batch.getLong("offset"),
                RecordBatch.NO_TIMESTAMP,
                batch.getLong("producer"),
                (short) batch.getInt("epoch"),
                batch.getInt("sequence"),
                batch.getBoolean("transactional"),
                batch.getBoolean("control"),
                RecordBatch.NO_PARTITION_LEADER_EPOCH);
        long time = batch.getLong("time");
        byte[] key = batch.getIsNull("key") ? null : batch.getString("key").getBytes(UTF_8);
        if (batch.getBoolean("control")) {
            builder.appendEndTxnMarker(time, new EndTransactionMarker(ControlRecordType.COMMIT, 0));
        } else {
            for (String value : batch.getStringList("values")) {
                builder.append(time++, key, value.getBytes(UTF_8));
            }
        }
        byte[] bytes = Utils.toArray(builder.build().buffer());
        String damage = batch.getString("damage");
        if (damage.equals("checksum")) {
            bytes[bytes.length - 2] ^= 1;
        }
        return damage.equals("cut") ? Arrays.copyOf(bytes, bytes.length - 1) : bytes;
    }
}
