package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.ProcessCluster.Kind;
import io.klamm.integration.fixture.Setup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Rounds of the matrix without end, with faults that a seed chooses, on the embedded ensemble. One broker, the witness, is
 * never restarted, so that whatever leaks in it adds up.
 */
@Tag("matrix")
class SoakIT {
    private static final String MINUTES = "klamm.soak.minutes";
    private static final int WITNESS = 1;
    private static final List<Fault> FAULTS = List.of(
            Fault.KILL,
            Fault.KILL_TWO,
            Fault.PAUSE,
            Fault.ZOOKEEPER_LOSS,
            Fault.CUT,
            Fault.ONE_WAY_CUT,
            Fault.FAILED_DISK,
            Fault.FULL_DISK,
            Fault.ROLLING_RESTART);

    /** Retention and compaction come round often enough to keep the disks small. */
    private static final Map<String, String> SETTINGS =
            Map.of("log.retention.check.interval.ms", "10000", "offsets.topic.segment.bytes", "100000");

    private final long seed = Long.getLong("klamm.seed", 1);
    private final Random random = new Random(seed);
    private final int jmxPort = FreePort.take();
    private final ListMultimap<Gauge, Long> samples = LinkedListMultimap.create();

    @Test
    @EnabledIfSystemProperty(named = MINUTES, matches = ".+", disabledReason = "-D" + MINUTES + "=30 runs it")
    @Timeout(value = 365, unit = TimeUnit.DAYS)
    void nothingIsLostAndNothingGrows(TestReporter reporter) throws Exception {
        long endNanos = System.nanoTime()
                + Duration.ofMinutes(Long.parseLong(System.getProperty(MINUTES)))
                        .toNanos();
        Path logs = Report.logsOf("soak");
        int rounds = 0;
        long records;
        try (Site site = new Site(Kind.EMBEDDED, Jdk.JDK_17, false, this::setupOf);
                Steady steady = new Steady(site)) {
            try {
                do {
                    goThroughARound(site, logs);
                    records = steady.awaitRead();
                    Map<Gauge, Long> sample = Gauge.read(jmxPort);
                    sample.forEach(samples::put);
                    System.out.println("Soak round " + ++rounds + ": " + records + " steady records, " + sample);
                } while (System.nanoTime() - endNanos < 0 || rounds < Growth.MIN_SAMPLES);
                reporter.publishEntry(
                        rounds + " rounds of seed " + seed + ", " + records + " steady records; medians by thirds: "
                                + Maps.transformValues(Multimaps.asMap(samples), Growth::medians));
                assertThat(Gauge.values())
                        .as("what has grown, of %s", samples)
                        .noneMatch(gauge -> Growth.exceeds(samples.get(gauge), gauge.allowance));
            } catch (Exception | AssertionError failure) {
                site.keepLogs(Files.createDirectories(logs));
                throw new AssertionError(
                        "After " + rounds + " rounds of -Dklamm.seed=" + seed + ", with logs in " + logs + ": "
                                + failure,
                        failure);
            }
        }
    }

    private Setup setupOf(int id) {
        Setup setup = Setup.of(SETTINGS);
        // A full collection otherwise leaves some garbage in place, which would pass for growth.
        return id == WITNESS
                ? setup.withEnvironment(Map.of("JMX_PORT", Integer.toString(jmxPort)))
                        .withJvmOption("-XX:MarkSweepDeadRatio=0")
                : setup;
    }

    private void goThroughARound(Site site, Path logs) throws IOException {
        Fault fault = FAULTS.get(random.nextInt(FAULTS.size()));
        Codec codec = List.of(Codec.values()).get(random.nextInt(Codec.values().length));
        int anyone = 1 + random.nextInt(3);
        int mortal = 2 + random.nextInt(2);
        Cell cell = new Cell(Kind.EMBEDDED, Jdk.JDK_17, fault, Client.JAVA_4_4_0, codec, Security.PLAINTEXT);
        Round.Outcome outcome = Round.run(site, List.of(cell), strikes -> strike(strikes, fault, anyone, mortal), logs)
                .get(cell);
        if (outcome.failure().isPresent()) {
            throw new AssertionError(
                    cell.name() + ": " + outcome.failure().get(),
                    outcome.failure().get());
        }
        System.out.println("Soak cell " + cell.name() + ": " + outcome.note());
    }

    /** What ends a process strikes {@code mortal}, which is not the witness. */
    private static void strike(Strikes strikes, Fault fault, int anyone, int mortal) throws Exception {
        switch (fault) {
            case KILL -> strikes.kill(mortal);
            case KILL_TWO -> strikes.killAllBut(WITNESS);
            case PAUSE -> strikes.pause(anyone);
            case ZOOKEEPER_LOSS -> strikes.loseZooKeeper();
            case CUT -> strikes.cutOff(anyone);
            case ONE_WAY_CUT -> strikes.cutEachWayInTurn(anyone);
            case FAILED_DISK -> strikes.failDisk(mortal);
            case FULL_DISK -> strikes.fillDisk(anyone);
            case ROLLING_RESTART -> strikes.restart(mortal);
            case KILL_ALL, KILL_IN_REASSIGNMENT -> throw new IllegalArgumentException(fault + " might end the witness");
        }
    }
}
