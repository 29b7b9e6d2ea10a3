package io.klamm.integration.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Bytes;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.junit.jupiter.api.Test;

class ConnectionLimitsTest {
    private static boolean isServed(RawClient client) throws IOException {
        return client.exchange(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class)
                        .errorCode()
                == 0;
    }

    @Test
    void anAddressAboveItsLimitIsClosed() throws IOException {
        try (TestBroker broker = TestBroker.start(
                        Map.of("max.connections.per.ip", "9", "max.connections.per.ip.overrides", "127.0.0.1:1"));
                RawClient first = RawClient.connect(broker.port())) {
            assertThat(isServed(first)).isTrue();
            try (RawClient second = RawClient.connect(broker.port())) {
                assertThat(second.isClosedByBroker()).isTrue();
            }
        }
    }

    @Test
    void aConnectionAboveTheBrokersLimitWaitsUntilAnIdleOneIsClosed() throws IOException {
        try (TestBroker broker = TestBroker.startWithManualClock(
                        Map.of("max.connections", "1", "connections.max.idle.ms", "5000"));
                LogCapture log = LogCapture.of("io.klamm.network");
                RawClient first = RawClient.connect(broker.port())) {
            assertThat(isServed(first)).isTrue();
            try (RawClient second = RawClient.connect(broker.port())) {
                second.send(new ApiVersionsRequestData(), 0);
                Await.untilAsserted(
                        () -> assertThat(log.warnings()).anyMatch(line -> line.contains("max.connections")));
                assertThat(second.socket().getInputStream().available()).isZero();

                first.socket().setSoTimeout(10);
                Await.untilAsserted(() -> {
                    broker.advanceClock(Duration.ofSeconds(1));
                    assertThat(first.isClosedByBroker()).isTrue();
                });

                assertThat(second.receive(ApiVersionsResponseData.class).errorCode())
                        .isZero();
            }
        }
    }

    @Test
    void connectionsAboveTheCreationRateWaitForTheNextSecond() throws IOException {
        try (TestBroker broker = TestBroker.startWithManualClock(Map.of("max.connection.creation.rate", "1"));
                RawClient first = RawClient.connect(broker.port());
                RawClient second = RawClient.connect(broker.port())) {
            second.send(new ApiVersionsRequestData(), 0);
            long beganMs = broker.nowMs();
            assertThat(isServed(first)).isTrue();

            Await.until("the second is served", () -> {
                broker.advanceClock(Duration.ofMillis(100));
                return second.socket().getInputStream().available() > 0;
            });

            assertThat(broker.nowMs() - beganMs).isGreaterThanOrEqualTo(1_000);
        }
    }

    @Test
    void aLargeFrameThatStallsIsClosed() throws IOException {
        try (TestBroker broker = TestBroker.startWithManualClock(Map.of());
                LogCapture log = LogCapture.of("io.klamm.network");
                RawClient client = RawClient.connect(broker.port())) {
            client.sendBytes(Bytes.of(90 << 20, new byte[100_000]));

            Await.until("the stall is noticed", () -> {
                broker.advanceClock(Duration.ofSeconds(5));
                return log.messages().stream().anyMatch(line -> line.contains("stalled"));
            });

            assertThat(client.isClosedByBroker()).isTrue();
        }
    }
}
