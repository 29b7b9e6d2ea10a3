package io.klamm.group.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.core.time.ManualClock;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.records.ClassicSnapshot.Seat;
import io.klamm.seeds.Seeds;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stored forms are built field by field here, so that they do not depend on the writer under test. */
class GroupRecordCodecTest {
    private static final Uuid TOPIC_ID = new Uuid(1, 2);
    private static final Bytes SUBSCRIPTION = Bytes.wrap(new byte[] {1, 2});
    private static final Bytes ASSIGNMENT = Bytes.wrap(new byte[] {3});
    private static final byte[] OFFSET_KEY =
            new Fields(1).string("g").string("t").int32(7).done();
    private static final byte[] GROUP_KEY = new Fields(2).string("g").done();

    private final GroupRecordCodec codec = new GroupRecordCodec(new ManualClock(0));

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void readsAnOffsetOfEachVersion(int version) {
        CommittedOffset expected = new CommittedOffset(
                42,
                version >= 3 ? 5 : -1,
                "note",
                1000,
                version == 1 ? 2000 : -1,
                version == 4 ? TOPIC_ID : Uuid.ZERO_UUID);

        assertThat(decode(new SimpleRecord(OFFSET_KEY, offsetValue(version))))
                .isEqualTo(new GroupRecord.Offset("g", "t", 7, expected));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void readsAGroupOfEachVersion(int version) {
        Profile member = new Profile("m", version >= 3 ? "i" : null, "c", "/h", version >= 1 ? 300 : 100, 100);
        ClassicSnapshot expected = new ClassicSnapshot(
                "consumer",
                9,
                "range",
                "m",
                version >= 2 ? 1000 : -1,
                List.of(new Seat(member, SUBSCRIPTION, ASSIGNMENT)),
                null);

        assertThat(decode(new SimpleRecord(GROUP_KEY, groupValue(version))))
                .isEqualTo(new GroupRecord.Classic("g", expected));
    }

    @Test
    void writesTheVersionsThatKafka3Writes() {
        for (SimpleRecord stored : List.of(
                new SimpleRecord(OFFSET_KEY, offsetValue(1)),
                new SimpleRecord(OFFSET_KEY, offsetValue(3)),
                new SimpleRecord(OFFSET_KEY, null),
                new SimpleRecord(GROUP_KEY, groupValue(3)),
                new SimpleRecord(GROUP_KEY, null))) {
            SimpleRecord written = codec.encode(decode(stored), 0);

            assertThat(written.key()).isEqualTo(stored.key());
            assertThat(written.value()).isEqualTo(stored.value());
        }
    }

    @Test
    void skipsTheKeysOfNewerProtocols() {
        assertThat(decode(new SimpleRecord(new Fields(10).string("g").done(), new byte[2])))
                .isNull();
    }

    @Test
    void aMutatedRecordIsSkippedOrCanBeStoredAgain() {
        Seeds.forEach(20_000, random -> {
            boolean offset = random.nextBoolean();
            byte[] key = offset ? OFFSET_KEY : GROUP_KEY;
            byte[] value = offset ? offsetValue(random.nextInt(5)) : groupValue(random.nextInt(5));
            GroupRecord read = decode(
                    random.nextInt(4) == 0
                            ? new SimpleRecord(Seeds.mutate(random, key), value)
                            : new SimpleRecord(key, Seeds.mutate(random, value)));

            if (read != null) {
                SimpleRecord written = codec.encode(read, 0);
                assertThat(decode(written)).isEqualTo(read);
                assertThat(codec.leastBytes(read))
                        .isLessThanOrEqualTo(written.value().remaining());
            }
        });
    }

    private GroupRecord decode(SimpleRecord record) {
        return codec.decode(MemoryRecords.withRecords(Compression.NONE, record)
                .records()
                .iterator()
                .next());
    }

    private static byte[] offsetValue(int version) {
        Fields out = new Fields(version).int64(42);
        if (version >= 3) {
            out.int32(5);
        }
        out.string("note").int64(1000);
        if (version == 1) {
            out.int64(2000);
        }
        if (version == 4) {
            out.raw(new byte[] {1, 0, 16}).int64(1).int64(2);
        }
        return out.done();
    }

    private static byte[] groupValue(int version) {
        Fields out =
                new Fields(version).string("consumer").int32(9).string("range").string("m");
        if (version >= 2) {
            out.int64(1000);
        }
        out.count(1).string("m");
        if (version >= 3) {
            out.string("i");
        }
        out.string("c").string("/h");
        if (version >= 1) {
            out.int32(300);
        }
        out.int32(100).count(2).raw(SUBSCRIPTION.get()).count(1).raw(ASSIGNMENT.get());
        return out.raw(new byte[version == 4 ? 2 : 0]).done();
    }

    private static final class Fields {
        private final ByteBuffer out = ByteBuffer.allocate(200);
        private final boolean flexible;

        Fields(int version) {
            flexible = version == 4;
            out.putShort((short) version);
        }

        Fields int32(int value) {
            out.putInt(value);
            return this;
        }

        Fields int64(long value) {
            out.putLong(value);
            return this;
        }

        Fields raw(byte[] bytes) {
            out.put(bytes);
            return this;
        }

        Fields count(int count) {
            return flexible ? raw(new byte[] {(byte) (count + 1)}) : int32(count);
        }

        Fields string(String text) {
            return (flexible ? count(text.length()) : raw(new byte[] {0, (byte) text.length()}))
                    .raw(text.getBytes(UTF_8));
        }

        byte[] done() {
            return Arrays.copyOf(out.array(), out.position());
        }
    }
}
