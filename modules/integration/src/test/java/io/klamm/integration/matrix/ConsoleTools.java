package io.klamm.integration.matrix;

import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.KafkaRelease;
import io.klamm.integration.fixture.RunningCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The console producer and consumer of a Kafka release, whose classes and options have changed their names. */
record ConsoleTools(
        String version, String producer, String consumer, List<String> producerOptions, List<String> consumerOptions) {
    static final ConsoleTools OLD = new ConsoleTools(
            "2.3.1",
            "kafka.tools.ConsoleProducer",
            "kafka.tools.ConsoleConsumer",
            List.of("--broker-list", "--producer.config", "--property"),
            List.of("--consumer.config", "--whitelist"));
    static final ConsoleTools NEW = new ConsoleTools(
            "4.4.0",
            "org.apache.kafka.tools.ConsoleProducer",
            "org.apache.kafka.tools.consumer.ConsoleConsumer",
            List.of("--bootstrap-server", "--command-config", "--reader-property"),
            List.of("--command-config", "--include"));

    /** A producer for each codec, and one consumer. */
    Carrier carry(Job job) throws Exception {
        KafkaRelease kafka = KafkaRelease.of(version);
        Path producing = Files.writeString(job.folder.resolve("producer.properties"), "enable.idempotence=true");
        Path consuming = Files.write(
                job.folder.resolve("consumer.properties"),
                List.of("session.timeout.ms=60000", "metadata.recovery.strategy=none", "auto.commit.interval.ms=300"));
        Map<String, RunningCommand> producers = new HashMap<>();
        for (Cell cell : job.cells) {
            Command tool = withOptions(
                            kafka.tool(producer), producerOptions, job.servers(), producing, "parse.key=true")
                    .and(
                            "--topic",
                            cell.topic(),
                            "--compression-codec",
                            cell.codec().setting(),
                            "--timeout",
                            50)
                    .and("--request-required-acks", "all", "--message-send-max-retries", Integer.MAX_VALUE);
            producers.put(cell.topic(), job.start(tool));
        }
        RunningCommand reader =
                job.start(withOptions(kafka.tool(consumer), consumerOptions, consuming, String.join("|", job.topics()))
                        .and("--bootstrap-server", job.servers(), "--group", job.group, "--from-beginning"));
        return new Carrier(
                record -> producers.get(record.topic()).feed(record.key() + "\t" + record.value()),
                Carrier.printedBy(reader));
    }

    private static Command withOptions(Command tool, List<String> options, Object... values) {
        for (int i = 0; i < values.length; i++) {
            tool.and(options.get(i), values[i]);
        }
        return tool;
    }
}
