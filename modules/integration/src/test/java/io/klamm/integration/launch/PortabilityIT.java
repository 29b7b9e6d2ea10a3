package io.klamm.integration.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import java.util.Map;
import org.apache.kafka.common.message.FetchResponseData;
import org.junit.jupiter.api.Test;

class PortabilityIT {
    @Test
    void withoutEpollItServesThroughTheJdksSelector() throws Exception {
        try (BrokerProcess broker =
                        BrokerProcess.start(Map.of(), Map.of("KAFKA_OPTS", "-Dio.netty.transport.noNative=true"));
                RawClient client = RawClient.connect(broker.port())) {
            broker.clients().createTopic("t", 1, Map.of());
            String value = "v".repeat(900_000);

            Requests.produce(client, "t", Requests.batchOf(value));

            FetchResponseData reply =
                    client.exchange(Requests.fetch("t", 0), Requests.FETCH_VERSION, FetchResponseData.class);
            assertThat(Requests.valuesIn(Requests.answerIn(reply))).containsExactly(value);
            assertThat(broker.running().out()).contains("with nio");
        }
    }
}
