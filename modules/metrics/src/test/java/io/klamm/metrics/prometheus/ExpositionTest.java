package io.klamm.metrics.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.metrics.Spread;
import io.klamm.core.time.ManualClock;
import io.klamm.metrics.series.Tables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExpositionTest {
    private final ManualClock clock = new ManualClock(0);
    private long ticks;

    private Tables tables(Map<String, String> settings, MetricSource source) {
        Tables tables = new Tables(() -> Set.of(source), new LiveConfig(BrokerConfig.of(settings)), clock);
        tables.refresh();
        return tables;
    }

    private static List<String> lines(Tables tables) {
        tables.refresh();
        return new String(Exposition.of(tables), UTF_8).lines().toList();
    }

    private void pass(Tables tables, int seconds) {
        for (int i = 0; i < seconds; i++) {
            clock.advance(Duration.ofSeconds(1));
            tables.tick(ticks++);
        }
    }

    @Test
    void usersTextStaysInsideItsLabel() {
        Tables tables = tables(
                Map.of(),
                catalog -> catalog.of(7, "client-id", "a\"} 1\nb\\", "user", "")
                        .under("kafka.server:type=Produce")
                        .value("queue-count", seven -> seven));

        assertThat(lines(tables)).contains("kafka_server_produce_queuecount{client_id=\"a\\\"} 1\\nb\\\\\"} 7");
    }

    @Test
    void ratesAndQuantilesCoverTheConfiguredWindowsAndNoMore() {
        Spread sizes = new Spread();
        Tables tables = tables(
                Map.of("metrics.num.samples", "3", "metrics.sample.window.ms", "10000"),
                catalog -> catalog.of(sizes)
                        .under("klamm:type=Test")
                        .histogram("Sizes", Spread::counts)
                        .rate("Pace", spread -> (double) spread.counts().sum()));
        sizes.record(10);

        pass(tables, 20);
        assertThat(lines(tables)).contains("klamm_test_sizes{quantile=\"0.5\"} 10.0", "klamm_test_pace 0.5");
        pass(tables, 9);
        assertThat(lines(tables)).contains("klamm_test_sizes{quantile=\"0.5\"} 10.0");
        pass(tables, 1);
        assertThat(lines(tables))
                .contains(
                        "klamm_test_sizes{quantile=\"0.5\"} NaN",
                        "klamm_test_pace 0.0",
                        "klamm_test_sizes_count 1",
                        "klamm_test_sizes_sum 10.0");
    }

    @Test
    void rowsBeyondTheLimitAreCountedAndLeftOut() {
        List<Integer> rows = new ArrayList<>(IntStream.range(0, 50_003).boxed().toList());
        Tables tables = tables(
                Map.of(),
                catalog -> catalog.each(() -> rows, row -> List.of("n", row.toString()))
                        .under("klamm:type=Test")
                        .gauge("Number", row -> row));
        assertThat(lines(tables))
                .contains("klamm_metrics_omitted_rows 3")
                .filteredOn(line -> line.startsWith("klamm_test"))
                .hasSize(50_000);

        rows.subList(0, 50_002).clear();
        assertThat(lines(tables))
                .filteredOn(line -> line.startsWith("klamm_test"))
                .containsExactly("klamm_test_number{n=\"50002\"} 50002");
    }

    @Test
    void aGaugeThatFailsTakesNoOtherWithIt() {
        Tables tables = tables(
                Map.of(),
                catalog -> catalog.of("x")
                        .under("klamm:type=Test")
                        .gauge("Broken", Integer::valueOf)
                        .gauge("Text", text -> text));

        assertThat(lines(tables)).contains("klamm_test_text{value=\"x\"} 1").noneMatch(line -> line.contains("broken"));
    }
}
