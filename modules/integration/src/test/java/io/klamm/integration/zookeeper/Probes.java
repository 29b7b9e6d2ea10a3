package io.klamm.integration.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.protocol.Errors;

/** Single requests that no client library repeats behind the test's back. */
final class Probes {
    private Probes() {}

    static long producerId(TestBroker broker) throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            InitProducerIdResponseData given = client.exchange(
                    new InitProducerIdRequestData().setTransactionalId(null), 4, InitProducerIdResponseData.class);
            assertThat(Errors.forCode(given.errorCode())).isEqualTo(Errors.NONE);
            return given.producerId();
        }
    }

    static Errors createTopic(TestBroker broker, String name) throws IOException {
        CreateTopicsRequestData request = new CreateTopicsRequestData().setTimeoutMs((int) Await.DEADLINE.toMillis());
        request.topics()
                .add(new CreateTopicsRequestData.CreatableTopic()
                        .setName(name)
                        .setNumPartitions(1)
                        .setReplicationFactor((short) 1));
        try (RawClient client = RawClient.connect(broker.port())) {
            return Errors.forCode(client.exchange(request, 7, CreateTopicsResponseData.class)
                    .topics()
                    .find(name)
                    .errorCode());
        }
    }

    /** Null if the broker knows no such topic. */
    static MetadataResponseData.MetadataResponseTopic topic(TestBroker broker, String name) throws IOException {
        try (RawClient client = RawClient.connect(broker.port())) {
            return client.exchange(new MetadataRequestData().setTopics(null), 12, MetadataResponseData.class)
                    .topics()
                    .find(name);
        }
    }

    /** Waits until the broker leads that many partitions of the topic, and returns the topic's id. */
    static Uuid awaitLeaders(TestBroker broker, String name, int partitions) throws IOException {
        Await.untilAsserted(() -> assertThat(topic(broker, name).partitions())
                .hasSize(partitions)
                .allMatch(partition -> partition.leaderId() == broker.id()));
        return topic(broker, name).topicId();
    }
}
