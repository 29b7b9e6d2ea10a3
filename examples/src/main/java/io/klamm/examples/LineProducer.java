package io.klamm.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes each line of standard input, and says where it is stored. Arguments: the bootstrap servers and a topic. */
public final class LineProducer {
    private LineProducer() {}

    public static void main(String[] arguments) throws IOException, ExecutionException, InterruptedException {
        Map<String, Object> settings = Map.of("bootstrap.servers", arguments[0]);
        try (BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
                Producer<String, String> producer =
                        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                // Waiting for each record is simple and slow. With a callback instead, records share batches.
                RecordMetadata stored =
                        producer.send(new ProducerRecord<>(arguments[1], line)).get();
                System.out.printf("partition %d, offset %d%n", stored.partition(), stored.offset());
            }
        }
    }
}
