package io.klamm.group.consumer;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.coordinator.machine.Alarm;
import io.klamm.core.time.Clock;
import io.klamm.core.time.ManualClock;
import io.klamm.group.classic.ClassicRules;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.MemoryBudget;
import io.klamm.group.state.PlainTurn;
import io.klamm.group.state.TopicCatalog;
import io.klamm.metadata.Assignment;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;

/** One group's coordinator, with writes that may fail, a clock that moves when told, and topics that change. */
final class SimulatedCoordinator implements PlainTurn {
    static final int SESSION_MS = 20_000;

    /** The most records that the coordinator writes as one. A whole assignment of a larger group has more. */
    private static final int MAX_BATCH_RECORDS = 7;

    private static final LiveConfig CONFIG = new LiveConfig(BrokerConfig.of(Map.of(
            "group.initial.rebalance.delay.ms", "0",
            "group.consumer.min.session.timeout.ms", "1",
            "group.consumer.session.timeout.ms", "" + SESSION_MS)));

    final SimulatedLog log = new SimulatedLog();

    private final TopicCatalog catalog = new TopicCatalog();
    private final EitherProtocol.Factory factory;
    private final Random random;

    EitherProtocol group;
    boolean writesFail;
    int targetsWritten;

    private long nowMs;

    SimulatedCoordinator(Random random) {
        this.random = random;
        Clock clock = new ManualClock(0);
        MemoryBudget budget = new MemoryBudget(1 << 30, clock);
        factory = new EitherProtocol.Factory(
                new ClassicRules(CONFIG, budget, clock), new ConsumerRules(CONFIG, budget, catalog, clock));
        group = factory.blank("g");
    }

    ClusterImage topics() {
        return catalog.current();
    }

    /** Creates the topic, or gives it more partitions. */
    void grow(String name, int more) {
        TopicImage old = topics().topic(name);
        List<PartitionImage> partitions = IntStream.range(
                        0, more + (old == null ? 0 : old.partitions().size()))
                .mapToObj(index -> PartitionImage.unstarted(index, Assignment.of(List.of(1))))
                .toList();
        Uuid id = old == null ? new Uuid(random.nextLong(), random.nextLong()) : old.id();
        publish(topics().withTopic(new TopicImage(name, id, partitions, Map.of(), Map.of())));
    }

    void delete(String name) {
        publish(topics().withoutTopic(name));
    }

    private void publish(ClusterImage next) {
        catalog.follow(next, ImageDelta.between(topics(), next));
    }

    void advance(long byMs) {
        long untilMs = nowMs + byMs;
        for (int wakes = 0; group.wakeAtMs() <= untilMs; wakes++) {
            assertTrue(wakes < 200, "alarms in a row");
            nowMs = Math.max(nowMs, group.wakeAtMs());
            group.wake(this);
        }
        nowMs = untilMs;
    }

    EitherProtocol loaded() {
        EitherProtocol fresh = factory.blank("g");
        log.records().forEach(fresh::replay);
        return fresh;
    }

    void failOver() {
        group = loaded();
        group.resume(this);
    }

    @Override
    public Errors write(List<GroupRecord> records) {
        if (records.size() > MAX_BATCH_RECORDS) {
            return Errors.MESSAGE_TOO_LARGE;
        }
        if (writesFail && !records.isEmpty() && random.nextInt(15) == 0) {
            return Errors.COORDINATOR_NOT_AVAILABLE;
        }
        for (GroupRecord record : records) {
            targetsWritten += record instanceof ConsumerGroupRecord.Target ? 1 : 0;
            log.append(record);
            group.replay(record);
        }
        return Errors.NONE;
    }

    @Override
    public long nowMs() {
        return nowMs;
    }

    @Override
    public long wallMs() {
        return nowMs;
    }

    @Override
    public void wakeBy(Alarm<GroupRecord> alarm, long atMs) {
        throw new AssertionError("Only the shard sets alarms");
    }

    @Override
    public void cancel(Alarm<GroupRecord> alarm) {
        throw new AssertionError("Only the shard sets alarms");
    }
}
