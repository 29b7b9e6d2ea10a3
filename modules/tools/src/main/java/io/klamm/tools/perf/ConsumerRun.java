package io.klamm.tools.perf;

import java.time.Duration;
import java.util.Collection;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** Reads in a group and counts. The thread that polls owns it, and also hears of the rebalances. */
final class ConsumerRun implements ConsumerRebalanceListener {
    private static final Duration POLL = Duration.ofMillis(100);

    private final ConsumerStats total = new ConsumerStats();
    private ConsumerStats recent = new ConsumerStats();
    private long joiningSinceNanos = System.nanoTime();
    private boolean joining = true;

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        joiningSinceNanos = System.nanoTime();
        joining = true;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        if (joining) {
            total.addRebalance(Rates.msSince(joiningSinceNanos));
            recent.addRebalance(Rates.msSince(joiningSinceNanos));
            joining = false;
        }
    }

    /** Ends with the poll that reaches {@code count}, or once nothing has come for {@code idleMs}. */
    ConsumerStats.Summary read(
            Consumer<byte[], byte[]> consumer,
            long count,
            long idleMs,
            long reportingIntervalMs,
            java.util.function.Consumer<ConsumerStats.Summary> progress) {
        long idleSinceNanos = System.nanoTime();
        while (total.records() < count && Rates.msSince(idleSinceNanos) <= idleMs) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            if (records.isEmpty()) {
                continue;
            }
            idleSinceNanos = System.nanoTime();
            long bytes = 0;
            for (ConsumerRecord<byte[], byte[]> record : records) {
                bytes += Math.max(0L, record.serializedKeySize()) + Math.max(0L, record.serializedValueSize());
            }
            total.add(records.count(), bytes);
            recent.add(records.count(), bytes);
            if (recent.ageMs() >= reportingIntervalMs) {
                progress.accept(recent.summary(total));
                recent = new ConsumerStats();
            }
        }
        return total.summary(total);
    }
}
