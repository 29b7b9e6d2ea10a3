package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.KafkaRelease;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Kafka's quick start, with the command-line tools of Kafka 4.4.0. */
@Tag("matrix")
class StockToolsIT {
    private KafkaRelease kafka;
    private String address;

    @Test
    void topicIsCreatedWrittenReadInAGroupAndDeleted() throws Exception {
        kafka = KafkaRelease.of("4.4.0");
        try (BrokerProcess broker = BrokerProcess.start(Map.of())) {
            address = broker.bootstrapServers();

            assertThat(topics("--create", "--partitions", 1, "--config", "retention.ms=86400000")
                            .output())
                    .contains("Created topic orders.");
            assertThat(topics("--describe").output())
                    .contains("PartitionCount: 1", "ReplicationFactor: 1", "retention.ms=86400000")
                    .containsPattern("TopicId: [\\w-]{22}")
                    .containsPattern("Partition: 0\\s+Leader: 0\\s+Replicas: 0\\s+Isr: 0");

            tool("ConsoleProducer", "--topic", "orders")
                    .input("a\nb\nc\nd\ne\n")
                    .output();
            assertThat(consume(2).output()).isEqualTo("a\nb\n");
            assertThat(groups("--list").output().lines()).containsExactly("billing");
            assertThat(groups("--describe", "--group", "billing").output())
                    .containsPattern("CURRENT-OFFSET\\s+LOG-END-OFFSET\\s+LAG")
                    .containsPattern("billing\\s+orders\\s+0\\s+2\\s+5\\s+3\\s");
            assertThat(consume(3).output()).isEqualTo("c\nd\ne\n");

            topics("--delete").output();
            assertThat(tool("TopicCommand", "--list").output().lines()).containsExactly("__consumer_offsets");
            assertThat(broker.running().out()).doesNotContain("WARN", "ERROR");
        }
    }

    private Command topics(Object... arguments) {
        return tool("TopicCommand", "--topic", "orders").and(arguments);
    }

    private Command groups(Object... arguments) {
        return tool("consumer.group.ConsumerGroupCommand", arguments);
    }

    private Command consume(int count) {
        return tool("consumer.ConsoleConsumer", "--topic", "orders", "--group", "billing")
                .and("--from-beginning", "--max-messages", count);
    }

    private Command tool(String name, Object... arguments) {
        return kafka.tool("org.apache.kafka.tools." + name, "--bootstrap-server", address)
                .and(arguments);
    }
}
