package io.klamm.quota.replication;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.core.quota.Pace;
import io.klamm.core.quota.Throttles;
import io.klamm.core.time.ManualClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicationWindowsTest {
    @ParameterizedTest
    @CsvSource({
        "LEADER, leader.replication.throttled.rate, replication",
        "FOLLOWER, follower.replication.throttled.rate, replication",
        "BETWEEN_DIRS, replica.alter.log.dirs.io.max.bytes.per.second, alter.log.dirs.replication"
    })
    void aThrottleBeginsWithOneWindowAndSavesUpToAll(Throttles.Traffic traffic, String rate, String windows) {
        ManualClock clock = new ManualClock(0);
        LiveConfig config = new LiveConfig(BrokerConfig.of(
                Map.of(windows + ".quota.window.size.seconds", "2", windows + ".quota.window.num", "3")));
        ReplicationThrottles throttles = new ReplicationThrottles(config, clock);
        throttles.start();
        config.apply(Map.of(rate, "1000"), Map.of(), problem -> {
            throw new AssertionError(problem);
        });
        Pace pace = throttles.of(traffic);

        assertThat(List.of(pace.waitMs(1_999), pace.waitMs(2_000))).containsExactly(0L, 1L);
        clock.advance(Duration.ofMinutes(1));
        assertThat(List.of(pace.waitMs(5_999), pace.waitMs(6_000))).containsExactly(0L, 1L);
    }
}
