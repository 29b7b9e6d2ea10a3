package io.klamm.metrics.publish;

import io.klamm.core.identity.LocalBroker;
import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.time.Clock;
import io.klamm.metrics.http.BrokerPhase;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** The metrics of the broker as a whole. */
public final class BrokerFacts implements MetricSource {
    private static final Path LINUX_IO = Path.of("/proc/self/io");

    /** Kafka's numbers for the states. */
    private static final byte STARTING = 1;

    private static final byte RUNNING = 3;
    private static final byte PENDING_CONTROLLED_SHUTDOWN = 6;

    private final LocalBroker broker;
    private final BrokerPhase phase;
    private final long startTimeMs;

    @Inject
    BrokerFacts(LocalBroker broker, BrokerPhase phase, Clock clock) {
        this.broker = broker;
        this.phase = phase;
        startTimeMs = clock.wallMs();
    }

    @Override
    public void declare(Catalog catalog) {
        catalog.of(this)
                .under("kafka.server:type=KafkaServer")
                .gauge("BrokerState", BrokerFacts::state)
                .gauge("ClusterId", facts -> broker.clusterId())
                .under("kafka.server:type=app-info")
                .value("version", facts -> AppInfoParser.getVersion())
                .value("commit-id", facts -> AppInfoParser.getCommitId())
                .value("start-time-ms", facts -> startTimeMs);
        if (Files.isReadable(LINUX_IO)) {
            catalog.of(LINUX_IO)
                    .under("kafka.server:type=KafkaServer")
                    .gauge("linux-disk-read-bytes", file -> field(file, "read_bytes:"))
                    .gauge("linux-disk-write-bytes", file -> field(file, "write_bytes:"));
        }
    }

    /** The release is that of the Kafka library, whose protocol the broker speaks. */
    Map<String, Supplier<Object>> appInfo() {
        return Map.of(
                "Version",
                AppInfoParser::getVersion,
                "CommitId",
                AppInfoParser::getCommitId,
                "StartTimeMs",
                () -> startTimeMs);
    }

    private byte state() {
        return switch (phase.current()) {
            case STARTING -> STARTING;
            case SERVING -> RUNNING;
            case STOPPING -> PENDING_CONTROLLED_SHUTDOWN;
        };
    }

    private static long field(Path file, String label) {
        try {
            return Files.readAllLines(file).stream()
                    .filter(line -> line.startsWith(label))
                    .mapToLong(line ->
                            Long.parseLong(line.substring(label.length()).strip()))
                    .sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
