package io.klamm.integration.exactlyonce;

import com.google.common.collect.Maps;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Reads the outputs of {@link CopyLoop} from their beginning, with {@code read_committed}. */
final class OutputReader implements AutoCloseable {
    private final Consumer<String, String> consumer;
    private final Map<String, List<History.Copy>> copies = new TreeMap<>();

    OutputReader(Clients clients) {
        consumer = clients.consumer(Map.of("isolation.level", "read_committed"));
        CopyLoop.OUTPUTS.forEach(topic -> copies.put(topic, new ArrayList<>()));
        consumer.assign(
                CopyLoop.OUTPUTS.stream().flatMap(OutputReader::partitionsOf).toList());
    }

    static Stream<TopicPartition> partitionsOf(String topic) {
        return IntStream.range(0, CopyLoop.PARTITIONS).mapToObj(index -> new TopicPartition(topic, index));
    }

    void poll() {
        consumer.poll(Duration.ofMillis(50))
                .forEach(record -> copies.get(record.topic()).add(History.Copy.parse(record.value())));
    }

    /** Reads up to the high watermarks, which it reaches only if no transaction hangs. */
    Map<String, List<History.Copy>> readToTheEnd(Admin admin) throws Exception {
        Map<TopicPartition, ListOffsetsResult.ListOffsetsResultInfo> ends = admin.listOffsets(
                        Maps.toMap(consumer.assignment(), partition -> OffsetSpec.latest()))
                .all()
                .get();
        Await.until("the end of the outputs", () -> {
            poll();
            return ends.entrySet().stream()
                    .allMatch(end ->
                            consumer.position(end.getKey()) >= end.getValue().offset());
        });
        return copies;
    }

    @Override
    public void close() {
        consumer.close();
    }
}
