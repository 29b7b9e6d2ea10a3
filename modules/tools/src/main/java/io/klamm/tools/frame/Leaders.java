package io.klamm.tools.frame;

import static java.util.stream.Collectors.joining;

import io.klamm.core.text.UserText;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** The client keeps silent about brokers that it learns of and cannot reach, and tries them for ever. */
public final class Leaders {
    private static final Duration FIRST_ANSWER = Duration.ofSeconds(15);

    private Leaders() {}

    /** As {@link #reachAny(Collection)}, for a topic, or for all if it is null. Returns their partitions. */
    public static List<PartitionInfo> reachAny(Consumer<?, ?> consumer, @Nullable String topic) {
        List<PartitionInfo> partitions = topic == null
                ? consumer.listTopics(FIRST_ANSWER).values().stream()
                        .flatMap(List::stream)
                        .toList()
                : consumer.partitionsFor(topic, FIRST_ANSWER);
        reachAny(partitions);
        return partitions;
    }

    /** The same for a producer. A lower {@code max.block.ms} would also cut short its waits for room in the buffer. */
    static void reachAny(Producer<?, ?> producer, String topic, int patienceMs)
            throws ExecutionException, InterruptedException {
        FutureTask<List<PartitionInfo>> partitions = new FutureTask<>(() -> producer.partitionsFor(topic));
        // Closing the producer ends it.
        Thread asker = new Thread(partitions, "klamm-leaders");
        asker.setDaemon(true);
        asker.start();
        try {
            reachAny(partitions.get(patienceMs, TimeUnit.MILLISECONDS));
        } catch (java.util.concurrent.TimeoutException late) {
            throw new TimeoutException(
                    "The topic " + UserText.quote(topic) + " was not found within " + patienceMs + " ms.", late);
        }
    }

    /** Fails, and names their addresses, if these partitions have leaders and none of them takes connections. */
    static void reachAny(Collection<PartitionInfo> partitions) {
        String addresses = partitions.stream()
                .map(PartitionInfo::leader)
                .filter(leader -> leader != null && !leader.isEmpty())
                .map(leader -> Utils.formatAddress(leader.host(), leader.port()))
                .distinct()
                .collect(joining(","));
        try {
            if (!addresses.isEmpty()) {
                Reach.any(addresses);
            }
        } catch (ToolException unreachable) {
            throw new ToolException("The brokers advertise addresses that are of no use here", unreachable);
        }
    }
}
