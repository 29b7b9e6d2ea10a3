package io.klamm.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.config.BrokerConfig;
import io.klamm.config.TopicConfig;
import io.klamm.log.batch.BadBatchException;
import io.klamm.log.batch.Batch;
import io.klamm.log.batch.ValidBatch;
import io.klamm.log.fixture.Batches;
import io.klamm.seeds.Seeds;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records on the heap are skimmed, and a few outside it are not, so the one check can be held against the other. */
class SkimTest {
    private static final long NOW_MS = 1_000_000;

    @ParameterizedTest
    @ValueSource(strings = {"delete", "compact"})
    void skimmingChangesNoVerdict(String policy) {
        TopicConfig config = configOf(policy);
        Seeds.forEach(30_000, random -> {
            ByteBuffer batch = mutated(random, 2 + random.nextInt(6));

            assertThat(verdict(batch, config)).isEqualTo(verdict(direct(batch), config));
        });
    }

    @Test
    void copyingManyRecordsToTheHeapChangesNoVerdict() {
        TopicConfig config = configOf("delete");
        Seeds.forEach(300, random -> {
            ByteBuffer batch = mutated(random, 8 + random.nextInt(600));

            assertThat(verdict(direct(batch), config)).isEqualTo(verdict(batch, config));
        });
    }

    private static TopicConfig configOf(String policy) {
        return BrokerConfig.of(Map.of())
                .topic(Map.of(
                        "cleanup.policy",
                        policy,
                        "message.timestamp.before.max.ms",
                        "20000",
                        "message.timestamp.after.max.ms",
                        "20000"));
    }

    private static ByteBuffer mutated(Random random, int count) {
        byte[] sound = Batches.bytesOf(
                Batches.of(Stream.generate(() -> anyRecord(random)).limit(count).toArray(SimpleRecord[]::new)));
        byte[] records = Arrays.copyOfRange(sound, Batch.HEADER_BYTES, sound.length);
        byte[] changed = random.nextInt(4) == 0 ? records : Seeds.mutate(random, records);
        ByteBuffer batch = ByteBuffer.allocate(Batch.HEADER_BYTES + changed.length)
                .put(sound, 0, Batch.HEADER_BYTES)
                .put(changed)
                .flip();
        return Batches.resealed(batch.putInt(Batch.LENGTH, batch.limit() - Batch.PREFIX_BYTES));
    }

    private static SimpleRecord anyRecord(Random random) {
        Header[] headers = Stream.generate(() -> new RecordHeader("h", anyField(random)))
                .limit(random.nextInt(3))
                .toArray(Header[]::new);
        long timestamp = NOW_MS + (random.nextInt(5) == 0 ? random.nextInt(-10_000, 10_000) : random.nextInt(100));
        return new SimpleRecord(timestamp, anyField(random), anyField(random), headers);
    }

    /** Mostly short, so that a mutation often meets a length. */
    private static byte[] anyField(Random random) {
        int kind = random.nextInt(40);
        return kind < 3
                ? null
                : new byte[kind == 3 ? random.nextInt(9_000) : kind == 4 ? random.nextInt(200) : random.nextInt(3)];
    }

    private static ByteBuffer direct(ByteBuffer batch) {
        return ByteBuffer.allocateDirect(batch.remaining())
                .put(batch.duplicate())
                .flip();
    }

    private static Object verdict(ByteBuffer batch, TopicConfig config) {
        try {
            return ValidBatch.of(batch, AppendOrigin.CLIENT, config, NOW_MS, Blocking.FORBIDDEN)
                    .maxTimestamp();
        } catch (BadBatchException e) {
            return e.refusal();
        }
    }
}
