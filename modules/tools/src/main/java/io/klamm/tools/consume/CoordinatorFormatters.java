package io.klamm.tools.consume;

import io.klamm.group.records.GroupRecord;
import io.klamm.tools.decode.Decoded;
import io.klamm.tools.decode.Fields;
import io.klamm.tools.decode.OldShapes;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.txn.state.TxnRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.MessageFormatter;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/**
 * Formatters for the two internal topics. Each prints one kind of record, and passes over the others. With {@code old}
 * a line has the shape that Kafka 2.3's formatter gives it, and without, it is JSON.
 */
final class CoordinatorFormatters {
    private CoordinatorFormatters() {}

    static MessageFormatter offsets(boolean old) {
        return (record, out) -> {
            Decoded.ofGroups(stored(record), false)
                    .filter(decoded -> decoded.record() instanceof GroupRecord.Offset)
                    .ifPresent(decoded ->
                            out.println(old ? OldShapes.of((GroupRecord.Offset) decoded.record()) : json(decoded)));
        };
    }

    static MessageFormatter groups(boolean old) {
        return (record, out) -> {
            Decoded.ofGroups(stored(record), false)
                    .filter(decoded -> decoded.record() instanceof GroupRecord.Classic)
                    .ifPresent(decoded ->
                            out.println(old ? OldShapes.of((GroupRecord.Classic) decoded.record()) : json(decoded)));
        };
    }

    static MessageFormatter transactions(boolean old) {
        return (record, out) -> {
            Decoded<TxnRecord> decoded = Decoded.ofTransactions(stored(record));
            out.println(old ? OldShapes.of(decoded.record()) : json(decoded));
        };
    }

    private static String json(Decoded<?> decoded) {
        return JsonOutput.text(new Fields()
                .and("key", decoded.key(type -> type))
                .and("value", decoded.value(version -> version))
                .toMap());
    }

    /** The broker's codecs read records as they lie in a batch. */
    private static org.apache.kafka.common.record.internal.Record stored(ConsumerRecord<byte[], byte[]> record) {
        SimpleRecord copy = new SimpleRecord(
                0, record.key(), record.value(), record.headers().toArray());
        return MemoryRecords.withRecords(Compression.NONE, copy)
                .records()
                .iterator()
                .next();
    }
}
