package io.klamm.txn.records;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multimaps;
import io.klamm.coordinator.format.FieldReader;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.coordinator.machine.RecordCodec;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.txn.state.Phase;
import io.klamm.txn.state.Producer;
import io.klamm.txn.state.Txn;
import io.klamm.txn.state.TxnRecord;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Kafka's records in {@code __transaction_state}. Values are written in version 0, which every Kafka reads. What that has
 * no room for goes in a record header, which Kafka ignores.
 *
 * <pre>
 * key:    int16 0 | string transactional id
 * value:  int16 version | int64 producer id | int16 epoch | int32 time-out | int8 phase
 *         | array of (string topic, array of int32) | int64 last update | int64 start
 * header: int64 former id | int16 former epoch | int64 next id | int8 whether the markers begin an epoch
 * </pre>
 */
public final class TxnRecordCodec implements RecordCodec<TxnRecord> {
    private static final Logger LOG = LoggerFactory.getLogger(TxnRecordCodec.class);
    private static final String HEADER = "klamm.txn";
    private static final int HEADER_BYTES = 19;
    private static final int FLEXIBLE = 1;
    private static final ImmutableList<Phase> PHASES = ImmutableList.copyOf(Phase.values());

    private final RateLimitedLog skipped;

    public TxnRecordCodec(Clock clock) {
        skipped = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    @Override
    public SimpleRecord encode(TxnRecord record, long timestampMs) {
        byte[] key = new FieldWriter(0).string(record.transactionalId()).toBytes();
        Txn txn = record.value();
        if (txn == null) {
            return new SimpleRecord(timestampMs, key, null);
        }
        FieldWriter value = new FieldWriter(0)
                .int64(txn.producer().id())
                .int16(txn.producer().epoch())
                .int32(txn.timeoutMs())
                .int8(PHASES.indexOf(txn.phase()));
        Map<String, Collection<TopicPartition>> byTopic =
                Multimaps.index(txn.partitions(), TopicPartition::topic).asMap();
        value.int32(txn.phase() == Phase.EMPTY ? -1 : byTopic.size());
        byTopic.forEach((topic, partitions) -> {
            value.string(topic).int32(partitions.size());
            partitions.forEach(partition -> value.int32(partition.partition()));
        });
        byte[] extras = ByteBuffer.allocate(HEADER_BYTES)
                .putLong(txn.former().id())
                .putShort(txn.former().epoch())
                .putLong(txn.nextId())
                .put((byte) (txn.newEpoch() ? 1 : 0))
                .array();
        return new SimpleRecord(
                timestampMs,
                key,
                value.int64(txn.updatedMs()).int64(txn.startedMs()).toBytes(),
                new Header[] {new RecordHeader(HEADER, extras)});
    }

    @Override
    public long leastBytes(TxnRecord record) {
        Txn txn = record.value();
        return txn == null ? 0 : (long) Integer.BYTES * txn.partitions().size();
    }

    @Override
    public @Nullable TxnRecord decode(Record stored) {
        try {
            return read(stored);
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            skipped.log(
                    "Skipped the record at offset {} of a __transaction_state partition: {}",
                    stored.offset(),
                    malformed.toString());
            return null;
        }
    }

    /** Throws what {@link FieldReader} does if the record is malformed. */
    public static TxnRecord read(Record stored) {
        FieldReader key = new FieldReader(stored.key());
        key.version(0, Integer.MAX_VALUE);
        return new TxnRecord(
                key.string(), stored.hasValue() ? read(new FieldReader(stored.value()), extrasOf(stored)) : null);
    }

    private static @Nullable ByteBuffer extrasOf(Record stored) {
        for (Header header : stored.headers()) {
            if (header.key().equals(HEADER) && header.value() != null) {
                return ByteBuffer.wrap(header.value());
            }
        }
        return null;
    }

    private static Txn read(FieldReader in, @Nullable ByteBuffer extras) {
        in.version(FLEXIBLE, FLEXIBLE);
        Producer producer = new Producer(in.int64(), in.int16());
        int timeoutMs = in.int32();
        int phase = in.int8();
        if (phase < 0 || phase >= PHASES.size()) {
            throw new IllegalArgumentException("its state is " + phase + ", which no Kafka stores");
        }
        Set<TopicPartition> partitions = new LinkedHashSet<>();
        for (int topics = in.nullableCount(); topics > 0; topics--) {
            String topic = in.string();
            for (int left = in.count(); left > 0; left--) {
                partitions.add(new TopicPartition(topic, in.int32()));
            }
            in.tags();
        }
        return new Txn(
                producer,
                extras == null ? Producer.NONE : new Producer(extras.getLong(), extras.getShort()),
                extras == null ? Txn.NO_ID : extras.getLong(),
                extras != null && extras.get() != 0,
                timeoutMs,
                PHASES.get(phase),
                PHASES.get(phase).isIdle() ? Set.of() : partitions,
                in.int64(),
                in.int64());
    }
}
