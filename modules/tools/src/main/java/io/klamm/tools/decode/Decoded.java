package io.klamm.tools.decode;

import com.google.common.collect.Multimaps;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.GroupRecordCodec;
import io.klamm.tools.frame.ToolException;
import io.klamm.txn.records.TxnRecordCodec;
import io.klamm.txn.state.Phase;
import io.klamm.txn.state.Txn;
import io.klamm.txn.state.TxnRecord;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.Record;
import org.jspecify.annotations.Nullable;

/**
 * A record of an internal topic, as the broker's own codec reads it, with its fields under Kafka's names.
 *
 * @param type the version of the key, which tells the kind of record
 * @param valueData null for a deletion
 */
public record Decoded<R>(
        R record,
        int type,
        Fields keyData,
        int version,
        @Nullable Fields valueData) {
    /** Above it are the records of Kafka's regular expressions, share groups and streams groups. */
    private static final int LAST_KNOWN_GROUP_TYPE = 8;

    /**
     * Empty for a kind of record that Klamm does not know.
     *
     * @param unpacks whether a classic member's subscription and assignment are shown as fields, rather than as Base64
     */
    public static Optional<Decoded<GroupRecord>> ofGroups(Record stored, boolean unpacks) {
        return checked(stored, "__consumer_offsets", () -> {
            if (versionOf(stored.key()) > LAST_KNOWN_GROUP_TYPE) {
                return Optional.empty();
            }
            GroupRecord record = GroupRecordCodec.read(stored);
            int version = versionOf(stored.value());
            Fields value = GroupFields.value(record, version, unpacks);
            return Optional.of(new Decoded<>(record, versionOf(stored.key()), GroupFields.key(record), version, value));
        });
    }

    public static Decoded<TxnRecord> ofTransactions(Record stored) {
        return checked(stored, "__transaction_state", () -> {
            TxnRecord record = TxnRecordCodec.read(stored);
            return new Decoded<>(
                    record,
                    versionOf(stored.key()),
                    new Fields().and("transactionalId", record.transactionalId()),
                    versionOf(stored.value()),
                    record.value() == null ? null : fieldsOf(record.value()));
        });
    }

    /** Kafka's formatters print the type as a number and its {@code kafka-dump-log} as a string, hence {@code spelling}. */
    public Map<String, @Nullable Object> key(IntFunction<Object> spelling) {
        return new Fields()
                .and("type", spelling.apply(type))
                .and("data", keyData.toMap())
                .toMap();
    }

    public @Nullable Map<String, @Nullable Object> value(IntFunction<Object> spelling) {
        return valueData == null
                ? null
                : new Fields()
                        .and("version", spelling.apply(version))
                        .and("data", valueData.toMap())
                        .toMap();
    }

    private static Fields fieldsOf(Txn txn) {
        List<Object> topics = new ArrayList<>();
        Multimaps.index(txn.partitions(), TopicPartition::topic)
                .asMap()
                .forEach((topic, partitions) -> topics.add(new Fields()
                        .and("topic", topic)
                        .and(
                                "partitionIds",
                                partitions.stream()
                                        .map(TopicPartition::partition)
                                        .toList())
                        .toMap()));
        return new Fields()
                .and("producerId", txn.producer().id())
                .and("producerEpoch", txn.producer().epoch())
                .and("transactionTimeoutMs", txn.timeoutMs())
                .and("transactionStatus", txn.phase().label())
                .and("transactionPartitions", txn.phase() == Phase.EMPTY ? null : topics)
                .and("transactionLastUpdateTimestampMs", txn.updatedMs())
                .and("transactionStartTimestampMs", txn.startedMs());
    }

    private static int versionOf(@Nullable ByteBuffer part) {
        return part == null ? -1 : part.duplicate().getShort();
    }

    private static <T> T checked(Record stored, String topic, Supplier<T> reading) {
        String refusal = "it is no record of " + topic + ", as ";
        if (!stored.hasKey()) {
            throw new ToolException(refusal + "it has no key");
        }
        try {
            return reading.get();
        } catch (BufferUnderflowException e) {
            throw new ToolException(refusal + "it ends early");
        } catch (IllegalArgumentException e) {
            throw new ToolException(refusal + e.getMessage());
        }
    }
}
