package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;
import static io.klamm.benchmarks.load.NotYetException.requireNone;

import io.klamm.benchmarks.host.Moment;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.common.protocol.ApiKeys;

/** Topics that count as there once each partition has acknowledged a record, so that being lazy hides nothing. */
public record Touch(List<String> topics, int partitionsEach) {
    private static final double PATIENCE_SECONDS = 420;

    public static Touch of(String prefix, int topics, int partitionsEach) {
        return new Touch(IntStream.range(0, topics).mapToObj(i -> prefix + i).toList(), partitionsEach);
    }

    public void create(Client client, Topics.Layout layout) throws IOException {
        Topics.create(client, topics, layout, Moment.in(PATIENCE_SECONDS));
        write(client, 0, 0);
    }

    /** After a crash, which must not have cost the first record, and may have cost each partition {@code lostReplicas}. */
    public void again(Client client, int lostReplicas) throws IOException {
        write(client, 1, lostReplicas);
    }

    /** Whether the broker at {@code port} leads every partition. */
    public boolean areLedBy(Client client, int port) throws IOException {
        Set<Integer> ports = new HashSet<>();
        for (String topic : topics) {
            ports.addAll(Leaders.of(client, topic).ports());
        }
        return ports.equals(Set.of(port));
    }

    private void write(Client client, long recordsHeld, int lostReplicas) throws IOException {
        Moment deadline = Moment.in(PATIENCE_SECONDS);
        byte[] batch = Batches.of(Batches.Kind.SINGLE).get(0).clone();
        Batches.stampAnonymously(batch);
        for (String topic : topics) {
            BitSet done = new BitSet();
            ProduceCall.Acks acks = (partition, error, offset) -> {
                if (error == 0) {
                    checkState(offset >= recordsHeld, "%s-%s lost its acknowledged records", topic, partition);
                    done.set(partition);
                }
            };
            client.retry(deadline, () -> {
                for (Map.Entry<Integer, List<Integer>> led : Leaders.of(client, topic, lostReplicas)
                        .partitionsByPort()
                        .entrySet()) {
                    List<Integer> left = led.getValue();
                    left.removeIf(done::get);
                    if (!left.isEmpty()) {
                        requireNone(
                                ProduceCall.once(client.to(led.getKey()), topic, left, batch, acks), ApiKeys.PRODUCE);
                    }
                }
                checkState(done.cardinality() == partitionsEach, "%s lacks partitions", topic);
            });
        }
    }
}
