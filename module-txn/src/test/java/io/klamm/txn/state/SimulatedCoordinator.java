package io.klamm.txn.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.config.BrokerConfig;
import io.klamm.config.TxnConfig;
import io.klamm.coordinator.machine.Alarm;
import io.klamm.coordinator.machine.Staging;
import io.klamm.coordinator.machine.Turn;
import io.klamm.core.time.Clock;
import io.klamm.txn.records.TxnRecordCodec;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** A {@link TxnShard} on a log whose commits the simulation decides, and which a new coordinator loads. */
final class SimulatedCoordinator implements Turn<TxnRecord> {
    static final int TIME_OUT_CHECK_MS = 100;
    private static final TxnConfig CONFIG = BrokerConfig.of(
                    Map.of("transaction.abort.timed.out.transaction.cleanup.interval.ms", "" + TIME_OUT_CHECK_MS))
            .txn();

    private record Held(int logSize, Runnable action) {}

    private final TxnRecordCodec codec = new TxnRecordCodec(Clock.SYSTEM);
    private final List<SimpleRecord> log = new ArrayList<>();
    private final Deque<Held> held = new ArrayDeque<>();
    private final Map<Alarm<TxnRecord>, Long> alarms = new LinkedHashMap<>();
    private final Random random;
    private final MarkerSender markers;
    private final Consumer<Runnable> network;
    private TxnShard shard;
    private int committed;
    private int epoch;
    private long nextId;
    long nowMs;
    long wallMs = 1_700_000_000_000L;
    boolean faulty = true;

    SimulatedCoordinator(Random random, MarkerSender markers, Consumer<Runnable> network, TxnRecord... stored) {
        this.random = random;
        this.markers = markers;
        this.network = network;
        Arrays.stream(stored).forEach(record -> log.add(codec.encode(record, 0)));
        nextId = 100;
        load();
    }

    Txn state(String id) {
        return shard.all().get(id);
    }

    void take(String id, BiFunction<TxnRules, Txn, Step> rule, Consumer<Step> answer) {
        shard.take(id, rule, this, step -> afterCommit(() -> answer.accept(step)));
    }

    int uncommitted() {
        return log.size() - committed;
    }

    void commit() {
        committed = log.size();
        while (!held.isEmpty() && held.getFirst().logSize() <= committed) {
            held.removeFirst().action().run();
        }
    }

    void advance(long byMs) {
        nowMs += byMs;
        wallMs += byMs;
        for (Alarm<TxnRecord> alarm : List.copyOf(alarms.keySet())) {
            if (alarms.getOrDefault(alarm, Long.MAX_VALUE) <= nowMs) {
                alarms.remove(alarm);
                alarm.ring(this);
            }
        }
    }

    /** The new leader may lack what was not committed, and may have compacted. */
    void failOver() {
        Map<String, Txn> before = Map.copyOf(shard.all());
        boolean whole = random.nextBoolean();
        log.subList(whole ? log.size() : committed + random.nextInt(log.size() - committed + 1), log.size())
                .clear();
        Set<ByteBuffer> later = new HashSet<>();
        for (int i = log.size() - 1; i >= 0; i--) {
            if (!later.add(log.get(i).key()) && random.nextBoolean()) {
                log.remove(i);
            }
        }
        shard.close();
        epoch++;
        load();
        if (whole) {
            assertThat(shard.all()).isEqualTo(before);
        }
    }

    private void load() {
        held.clear();
        alarms.clear();
        committed = log.size();
        shard = new TxnShard(
                CONFIG,
                new TxnBudget(Clock.SYSTEM),
                markers,
                () -> faulty && random.nextInt(5) == 0 ? OptionalLong.empty() : OptionalLong.of(nextId++));
        MemoryRecords.withRecords(Compression.NONE, log.toArray(SimpleRecord[]::new))
                .records()
                .forEach(stored -> shard.replay(codec.decode(stored)));
        shard.loaded(this);
    }

    @Override
    public long nowMs() {
        return nowMs;
    }

    @Override
    public long wallMs() {
        return wallMs;
    }

    @Override
    public Errors write(List<TxnRecord> records) {
        if (faulty && random.nextInt(15) == 0) {
            return Errors.COORDINATOR_NOT_AVAILABLE;
        }
        records.forEach(record -> log.add(codec.encode(record, wallMs)));
        records.forEach(shard::replay);
        return Errors.NONE;
    }

    @Override
    public Errors writeUnreplicated(List<TxnRecord> records) {
        throw new AssertionError("A transaction's state is always replicated");
    }

    @Override
    public Staging stage(long producerId, short producerEpoch, List<TxnRecord> records) {
        throw new AssertionError("A transaction's state is in no transaction");
    }

    @Override
    public void wakeBy(Alarm<TxnRecord> alarm, long atMs) {
        alarms.merge(alarm, atMs, Math::min);
    }

    @Override
    public void cancel(Alarm<TxnRecord> alarm) {
        alarms.remove(alarm);
    }

    @Override
    public int epoch() {
        return epoch;
    }

    @Override
    public void afterCommit(Runnable action) {
        held.add(new Held(log.size(), action));
    }

    @Override
    public Consumer<Alarm<TxnRecord>> mailbox() {
        int asked = epoch;
        return alarm -> network.accept(() -> {
            if (asked == epoch) {
                alarm.ring(this);
            }
        });
    }
}
