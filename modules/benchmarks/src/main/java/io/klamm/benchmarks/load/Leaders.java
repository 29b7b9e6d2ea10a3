package io.klamm.benchmarks.load;

import static io.klamm.benchmarks.load.NotYetException.requireNone;
import static io.klamm.benchmarks.load.Wire.putString;
import static io.klamm.benchmarks.load.Wire.skip;
import static io.klamm.benchmarks.load.Wire.skipString;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.protocol.ApiKeys;

/**
 * Who leads a topic's partitions.
 *
 * @param ports the leaders', by partition
 */
record Leaders(String topic, List<Integer> ports) {
    /** Fails unless every replica is in sync. */
    static Leaders of(Client client, String topic) throws IOException {
        return of(client, topic, 0);
    }

    /** Fails unless each partition has a leader, and at most {@code lost} replicas out of sync. */
    static Leaders of(Client client, String topic, int lost) throws IOException {
        Connection link = client.toFirstBroker();
        putString(link.begin(ApiKeys.METADATA, 4).putInt(1), topic).put((byte) 0);
        ByteBuffer in = link.call();
        Brokers brokers = Brokers.read(in);
        requireNone(skip(in, 4).getShort(), ApiKeys.METADATA);
        int partitions = skip(skipString(in), 1).getInt();
        if (partitions == 0) {
            throw new NotYetException(topic + " has no partitions");
        }
        List<Integer> ports = new ArrayList<>(Collections.nCopies(partitions, 0));
        for (int left = partitions; left > 0; left--) {
            requireNone(in.getShort(), ApiKeys.METADATA);
            int partition = in.getInt();
            Integer port = brokers.ports().get(in.getInt());
            int replicas = in.getInt();
            int inSync = skip(in, 4 * replicas).getInt();
            skip(in, 4 * inSync);
            if (port == null || inSync < replicas - lost) {
                throw new NotYetException(topic + "-" + partition + " has no leader, or a replica out of sync");
            }
            ports.set(partition, port);
        }
        return new Leaders(topic, ports);
    }

    /** The partitions by their leader's port, in lists that the caller may change. */
    Map<Integer, List<Integer>> partitionsByPort() {
        Map<Integer, List<Integer>> led = new TreeMap<>();
        for (int partition = 0; partition < ports.size(); partition++) {
            led.computeIfAbsent(ports.get(partition), port -> new ArrayList<>()).add(partition);
        }
        return led;
    }

    /** By partition, from ListOffsets v2. */
    long[] endOffsets(Client client) throws IOException {
        long[] ends = new long[ports.size()];
        for (Map.Entry<Integer, List<Integer>> led : partitionsByPort().entrySet()) {
            Connection link = client.to(led.getKey());
            link.reserve(12 * ports.size());
            ByteBuffer out =
                    link.begin(ApiKeys.LIST_OFFSETS, 2).putInt(-1).put((byte) 0).putInt(1);
            putString(out, topic).putInt(led.getValue().size());
            led.getValue().forEach(partition -> out.putInt(partition).putLong(-1));
            ByteBuffer in = skipString(skip(link.call(), 8));
            for (int left = in.getInt(); left > 0; left--) {
                int partition = in.getInt();
                requireNone(in.getShort(), ApiKeys.LIST_OFFSETS);
                ends[partition] = skip(in, 8).getLong();
            }
        }
        return ends;
    }
}
