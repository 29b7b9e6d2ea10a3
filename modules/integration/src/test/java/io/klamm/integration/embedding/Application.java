package io.klamm.integration.embedding;

import io.klamm.broker.Broker;
import io.klamm.testkit.KlammCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** An application's test. It uses only Klamm, the JDK, and what every Java client since 2.3 has. */
public final class Application {
    private static final List<String> CODECS = List.of("gzip", "snappy", "lz4", "zstd");

    private Application() {}

    public static void main(String[] arguments) throws Exception {
        try (KlammCluster cluster = KlammCluster.builder()
                .brokers(2)
                .topic("orders", 1)
                .user("alice", "secret")
                .settings(Map.of(
                        "authorizer.class.name",
                        "kafka.security.authorizer.AclAuthorizer",
                        "super.users",
                        "User:alice"))
                .start()) {
            Map<String, Object> settings = cluster.clientSettings();
            settings.put("sasl.mechanism", "SCRAM-SHA-256");
            settings.put(
                    "sasl.jaas.config",
                    "org.apache.kafka.common.security.scram.ScramLoginModule required username=alice password=secret;");
            for (String codec : CODECS) {
                Map<String, Object> own = new HashMap<>(settings);
                own.putAll(Map.of("compression.type", codec, "acks", "all"));
                try (KafkaProducer<String, String> producer =
                        new KafkaProducer<>(own, new StringSerializer(), new StringSerializer())) {
                    producer.send(new ProducerRecord<>("orders", codec)).get();
                }
            }
            int leader = cluster.leaderOf("orders", 0);
            cluster.kill(leader);
            cluster.restart(leader);
            cluster.awaitInSync();
            System.out.println("read " + read(settings, CODECS.size()));
        }
        try {
            Broker.start(Map.of("num.partitions", "0")).close();
        } catch (RuntimeException refusal) {
            System.out.println("Broker.start: " + refusal.getMessage());
        }
    }

    private static List<String> read(Map<String, Object> settings, int count) {
        settings.putAll(Map.of("group.id", "readers", "auto.offset.reset", "earliest"));
        List<String> values = new ArrayList<>();
        try (KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("orders"));
            while (values.size() < count) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
            }
        }
        return values;
    }
}
