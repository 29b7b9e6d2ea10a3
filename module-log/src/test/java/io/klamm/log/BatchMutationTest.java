package io.klamm.log;

import static io.klamm.log.fixture.Batches.record;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.log.batch.Batch;
import io.klamm.log.batch.Message;
import io.klamm.log.fixture.Batches;
import io.klamm.log.fixture.Seen;
import io.klamm.log.fixture.TestStore;
import io.klamm.seeds.Seeds;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchMutationTest {
    @Test
    void aMutatedBatchIsRefusedOrCanBeReadByAnyClient(@TempDir Path root) throws IOException {
        try (TestStore store = new TestStore(root)) {
            Log asSent = store.open(TestStore.partition(0));
            Log recompressing = store.open(TestStore.partition(1), "compression.type=zstd");
            Seeds.forEach(20_000, random -> {
                Log log = random.nextBoolean() ? asSent : recompressing;
                int magic = random.nextInt(3);
                long before = log.endOffset();

                AppendResult result = log.append(
                        mutated(random, magic),
                        magic < 2 ? AppendOrigin.MESSAGE_SET_CLIENT : AppendOrigin.CLIENT,
                        0,
                        Blocking.ALLOWED);

                log.advanceHighWatermark(log.endOffset());
                if (result instanceof AppendResult.Refused refused) {
                    assertThat(refused.error()).isNotIn(Errors.NONE, Errors.KAFKA_STORAGE_ERROR);
                    assertThat(log.endOffset()).isEqualTo(before);
                } else {
                    assertThat(Seen.from(log, before, 1))
                            .extracting(Seen::offset)
                            .isEqualTo(LongStream.range(before, log.endOffset())
                                    .boxed()
                                    .toList());
                }
            });
        }
    }

    /** Most get the length and checksum that their bytes now have, so that the parsers behind those are reached. */
    private static ByteBuffer mutated(Random random, int magic) {
        CompressionType codec = CompressionType.forId(random.nextInt(magic < 2 ? 4 : 5));
        Header[] headers = magic < 2 ? new Header[0] : new Header[] {new RecordHeader("h", new byte[3])};
        SimpleRecord withHeaders = new SimpleRecord(7, new byte[2], new byte[40], headers);
        ByteBuffer batch = ByteBuffer.wrap(Seeds.mutate(
                random,
                Batches.bytesOf(Batches.ofMagic(
                        magic, 0, codec, record(5, "key", "value"), withHeaders, record(9, null, null)))));
        if (batch.limit() <= Batch.ATTRIBUTES
                || random.nextInt(10) == 0
                || (magic < 2 && codec == CompressionType.NONE)) {
            return batch;
        }
        batch.putInt(Batch.LENGTH, batch.limit() - Batch.PREFIX_BYTES);
        if (magic == 2) {
            return Batches.resealed(batch);
        }
        CRC32 checksum = new CRC32();
        checksum.update(batch.slice(Batch.MAGIC, batch.limit() - Batch.MAGIC));
        return batch.putInt(Message.CHECKSUM, (int) checksum.getValue());
    }
}
