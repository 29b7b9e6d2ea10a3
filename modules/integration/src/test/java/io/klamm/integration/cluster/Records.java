package io.klamm.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.ClusterView;
import io.klamm.integration.fixture.Requests;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.utils.Utils;

/** Writes and reads partition 0 of a topic on a chosen broker, with no client library that would try elsewhere. */
record Records(ClusterView cluster, TopicPartition partition) {
    /** With acks=all. */
    PartitionProduceResponse offer(int id, MemoryRecords batch) throws IOException {
        return send(id, Requests.produce(partition.topic(), batch));
    }

    PartitionProduceResponse send(int id, ProduceRequestData request) throws IOException {
        return Requests.answerIn(cluster.ask(id, request, Requests.PRODUCE_VERSION, ProduceResponseData.class));
    }

    /** One batch, which every replica in sync has on return. */
    void commit(int leader, String... values) {
        commit(leader, Requests.batchOf(values));
    }

    /** Returns the batch's offset. */
    long commit(int leader, MemoryRecords batch) {
        return store(leader, Requests.produce(partition.topic(), batch));
    }

    /** One batch, with acks=1. */
    void append(int leader, String... values) {
        store(
                leader,
                Requests.produce(partition.topic(), Requests.batchOf(values)).setAcks((short) 1));
    }

    /** A broker may show a new state a moment before it acts on it. */
    private long store(int leader, ProduceRequestData request) {
        Set<Errors> early = EnumSet.of(
                Errors.NOT_LEADER_OR_FOLLOWER, Errors.UNKNOWN_TOPIC_OR_PARTITION, Errors.NOT_ENOUGH_REPLICAS);
        AtomicReference<PartitionProduceResponse> answer = new AtomicReference<>();
        Await.until("broker " + leader + " to take records for " + partition, () -> {
            answer.set(send(leader, request));
            return !early.contains(Errors.forCode(answer.get().errorCode()));
        });
        assertThat(Errors.forCode(answer.get().errorCode())).isEqualTo(Errors.NONE);
        return answer.get().baseOffset();
    }

    FetchResponseData.PartitionData fetch(int id, long offset) throws IOException {
        return Requests.answerIn(cluster.ask(
                id, Requests.fetch(partition.topic(), offset), Requests.FETCH_VERSION, FetchResponseData.class));
    }

    /** Waits until a stock consumer finds exactly these, from the log's start to its high watermark. */
    void awaitValues(String... expected) {
        Await.untilAsserted(() -> {
            try (Consumer<String, String> consumer = cluster.clients().consumer(Map.of())) {
                consumer.assign(List.of(partition));
                long end = consumer.endOffsets(List.of(partition)).get(partition);
                List<String> values = new ArrayList<>();
                Await.until("the end of " + partition, () -> {
                    consumer.poll(Duration.ofMillis(20)).forEach(record -> values.add(record.value()));
                    return consumer.position(partition) >= end;
                });
                assertThat(values).containsExactly(expected);
            }
        });
    }

    /** What a replica's files hold, each as {@code key=value}. */
    List<String> onDisk(int id) throws IOException {
        List<String> found = new ArrayList<>();
        for (Record record : MemoryRecords.readableRecords(ByteBuffer.wrap(cluster.stored(id, partition)))
                .records()) {
            found.add(Utils.utf8(record.key()) + "=" + (record.hasValue() ? Utils.utf8(record.value()) : null));
        }
        return found;
    }
}
