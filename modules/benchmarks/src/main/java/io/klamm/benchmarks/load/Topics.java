package io.klamm.benchmarks.load;

import static io.klamm.benchmarks.load.NotYetException.requireNone;
import static io.klamm.benchmarks.load.Wire.putString;
import static io.klamm.benchmarks.load.Wire.skip;
import static io.klamm.benchmarks.load.Wire.skipString;

import com.google.common.collect.Lists;
import io.klamm.benchmarks.host.Moment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Makes and deletes topics, by CreateTopics v4 and DeleteTopics v3. */
public final class Topics {
    /** With 100 partitions each, this stays below the 10,000 that Kafka 4 takes in one request. */
    private static final int TOPICS_PER_REQUEST = 50;

    private static final int TIMEOUT_MS = 30_000;

    /**
     * Where a topic's replicas go.
     *
     * @param replicas the broker ids for each partition, the leader first; empty to leave it to the cluster
     */
    public record Layout(int partitions, int copies, List<List<Integer>> replicas) {
        public static Layout of(int partitions, int copies) {
            return new Layout(partitions, copies, List.of());
        }

        public static Layout assigned(List<List<Integer>> replicas) {
            return new Layout(-1, -1, replicas);
        }
    }

    private Topics() {}

    /** Returns once every partition has a leader and a full ISR. */
    public static void createAndAwait(Client client, String topic, Layout layout) throws IOException {
        create(client, List.of(topic), layout, Moment.in(60));
        client.retry(Moment.in(60), () -> Leaders.of(client, topic).endOffsets(client));
    }

    public static void create(Client client, List<String> topics, Layout layout, Moment deadline) throws IOException {
        for (List<String> some : Lists.partition(topics, TOPICS_PER_REQUEST)) {
            client.retry(deadline, () -> createOnce(client, some, layout));
        }
    }

    private static void createOnce(Client client, List<String> topics, Layout layout) throws IOException {
        Connection controller = client.to(Brokers.of(client).controllerPort());
        int assignmentBytes =
                layout.replicas().stream().mapToInt(ids -> 8 + 4 * ids.size()).sum();
        controller.reserve(topics.stream()
                .mapToInt(topic -> topic.length() + 16 + assignmentBytes)
                .sum());
        ByteBuffer out = controller.begin(ApiKeys.CREATE_TOPICS, 4).putInt(topics.size());
        for (String topic : topics) {
            putString(out, topic).putInt(layout.partitions()).putShort((short) layout.copies());
            out.putInt(layout.replicas().size());
            for (int partition = 0; partition < layout.replicas().size(); partition++) {
                List<Integer> ids = layout.replicas().get(partition);
                out.putInt(partition).putInt(ids.size());
                ids.forEach(out::putInt);
            }
            out.putInt(0);
        }
        out.putInt(TIMEOUT_MS).put((byte) 0);
        ByteBuffer in = skip(controller.call(), 4);
        for (int left = in.getInt(); left > 0; left--) {
            short error = skipString(in).getShort();
            if (error != Errors.TOPIC_ALREADY_EXISTS.code()) {
                requireNone(error, ApiKeys.CREATE_TOPICS);
            }
            skipString(in);
        }
    }

    public static void delete(Client client, String topic) throws IOException {
        Connection controller = client.to(Brokers.of(client).controllerPort());
        putString(controller.begin(ApiKeys.DELETE_TOPICS, 3).putInt(1), topic).putInt(Connection.PATIENCE_MS);
        requireNone(skipString(skip(controller.call(), 8)).getShort(), ApiKeys.DELETE_TOPICS);
    }
}
