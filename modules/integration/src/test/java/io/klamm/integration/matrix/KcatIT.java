package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Command;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** kcat, and with it librdkafka. */
@Tag("matrix")
class KcatIT {
    private static BrokerProcess broker;

    @BeforeAll
    static void start() throws Exception {
        broker = BrokerProcess.start(Map.of());
    }

    @AfterAll
    static void stop() throws Exception {
        broker.close();
    }

    @Test
    void aGroupResumesAndTheQueriesAnswer() throws Exception {
        Command produce = kcat("-P", "-t", "resumed", "-X", "enable.idempotence=true");
        Command consume = kcat("-G", "readers", "-X", "auto.offset.reset=earliest", "-e", "-q", "resumed");

        produce.input("a\nb\n").output();
        assertThat(consume.output()).isEqualTo("a\nb\n");
        produce.input("c\n").output();
        assertThat(consume.output()).isEqualTo("c\n");

        assertThat(kcat("-L", "-t", "resumed").output()).contains("partition 0, leader 0, replicas: 0, isrs: 0");
        assertThat(kcat("-Q", "-t", "resumed:0:-1").output()).contains("offset 3");
        try (Admin admin = broker.clients().admin()) {
            assertThat(admin.listConsumerGroupOffsets("readers")
                            .partitionsToOffsetAndMetadata()
                            .get()
                            .get(new TopicPartition("resumed", 0))
                            .offset())
                    .isEqualTo(3);
        }
    }

    @Test
    void keysHeadersAndTombstonesComeBack() throws Exception {
        kcat("-P", "-t", "keyed", "-K", ":", "-Z", "-H", "source=kcat")
                .input("k1:v1\nk2:\n")
                .output();

        assertThat(kcat("-C", "-t", "keyed", "-e", "-q", "-f", "%o %k %S %h\\n").output())
                .isEqualTo("0 k1 2 source=kcat\n1 k2 -1 source=kcat\n");
    }

    @Test
    void librdkafkaSwitchesOffNoFeatureThatTheBrokerHas() throws Exception {
        String debug = kcat("-L", "-d", "feature").run().err();
        List<String> disabled = Pattern.compile("Disabling feature (\\w+)")
                .matcher(debug)
                .results()
                .map(match -> match.group(1))
                .toList();

        assertThat(debug).contains("Enabling feature MsgVer2");
        // They need a Fetch below v4, which no client from Kafka 1.0 on sends.
        assertThat(disabled).isSubsetOf("MsgVer1", "ThrottleTime");
    }

    private static Command kcat(Object... arguments) {
        return Command.of("kcat", "-b", broker.bootstrapServers(), "-X", "fetch.wait.max.ms=50")
                .and(arguments);
    }
}
