package io.klamm.examples;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Prints a topic's committed records until Ctrl-C, from where its group left off. Arguments: the bootstrap servers, a
 * topic and a group.
 */
public final class LineConsumer {
    private LineConsumer() {}

    public static void main(String[] arguments) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                arguments[0],
                "group.id",
                arguments[2],
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed");

        // Closing commits the offsets and leaves the group, so the JVM has to wait for it.
        AtomicBoolean stopping = new AtomicBoolean();
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stopping.set(true);
            closed.join();
        }));

        try (Consumer<String, String> consumer =
                new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(arguments[1]));
            while (!stopping.get()) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(200))) {
                    System.out.println(record.key() == null ? record.value() : record.key() + " " + record.value());
                }
            }
        } finally {
            closed.complete(true);
        }
    }
}
