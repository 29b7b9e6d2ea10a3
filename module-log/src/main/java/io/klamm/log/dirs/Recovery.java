package io.klamm.log.dirs;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.klamm.config.BrokerConfig;
import io.klamm.config.TopicConfig;
import io.klamm.core.time.Clock;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.partition.LogLoader;
import io.klamm.log.partition.Marks;
import io.klamm.log.partition.PartitionLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads the replica folders at a start, in parallel, and reports its progress. */
final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);
    private static final long REPORT_EVERY_MS = 2_000;

    private final BrokerConfig config;
    private final LogLoader loader;
    private final Clock clock;
    private int total;
    private int done;
    private long reportedAtMs;

    Recovery(BrokerConfig config, LogLoader loader, Clock clock) {
        this.config = config;
        this.loader = loader;
        this.clock = clock;
    }

    /** Calls {@code onLoaded} from several threads. A partition with several folders waits until its topic's id is known. */
    void run(Map<TopicPartition, List<LogDir>> folders, Consumer<PartitionLog> onLoaded) {
        Map<LogDir, List<TopicPartition>> byDir = new HashMap<>();
        folders.forEach((partition, holders) -> {
            if (holders.size() == 1) {
                byDir.computeIfAbsent(holders.get(0), unused -> new ArrayList<>())
                        .add(partition);
                total++;
            }
        });
        if (total == 0) {
            return;
        }
        long startedMs = clock.elapsedMs();
        reportedAtMs = startedMs;
        LOG.info("Recovering {} log(s)", total);
        TopicConfig defaults = config.topic(Map.of());
        Map<LogDir, Map<TopicPartition, Marks>> marks = Maps.toMap(byDir.keySet(), LogDir::unloaded);
        PerDirWork.run("recovery", config.log().recoveryThreadsPerDataDir(), byDir, (dir, partition) -> {
            Marks stored = requireNonNull(marks.get(dir)).get(partition);
            if (stored != null && dir.health().isOnline()) {
                load(dir, partition, stored, defaults).ifPresent(onLoaded);
            }
            count();
        });
        LOG.info("Recovered {} log(s) in {} ms", total, clock.elapsedMs() - startedMs);
    }

    private Optional<PartitionLog> load(LogDir dir, TopicPartition partition, Marks marks, TopicConfig defaults) {
        try {
            PartitionLog log = loader.load(dir, partition, marks, defaults);
            dir.add(log);
            return Optional.of(log);
        } catch (DamagedDataException e) {
            LOG.error(
                    "{} is offline, because flushed data is damaged: {}. Its files are kept. Restore them, or stop the"
                            + " broker and set its offset in recovery-point-offset-checkpoint to 0 to cut the log there",
                    partition,
                    e.getMessage());
        } catch (IOException e) {
            LOG.error("{} is offline until the broker restarts: {}", partition, e.toString());
            dir.health().report(e);
        }
        return Optional.empty();
    }

    private synchronized void count() {
        done++;
        if (clock.elapsedMs() - reportedAtMs >= REPORT_EVERY_MS) {
            reportedAtMs = clock.elapsedMs();
            LOG.info("Recovered {} of {} logs", done, total);
        }
    }
}
