package io.klamm.benchmarks.load;

import static io.klamm.benchmarks.load.Wire.skip;
import static io.klamm.benchmarks.load.Wire.skipString;
import static java.util.Objects.requireNonNull;

import io.klamm.benchmarks.host.Moment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.protocol.ApiKeys;

/**
 * The brokers that a Metadata v4 response lists.
 *
 * @param ports by broker id
 */
public record Brokers(Map<Integer, Integer> ports, int controllerId) {
    public static Brokers of(Client client) throws IOException {
        Connection link = client.toFirstBroker();
        link.begin(ApiKeys.METADATA, 4).putInt(0).put((byte) 0);
        return read(link.call());
    }

    /** Waits until the client's first broker gives such an answer. */
    public static void await(Client client, String what, Predicate<Brokers> condition) throws IOException {
        client.retry(Moment.in(90), () -> {
            if (!condition.test(of(client))) {
                throw new NotYetException("Waited in vain for " + what);
            }
        });
    }

    /** Leaves {@code in} at the topics. */
    static Brokers read(ByteBuffer in) throws NotYetException {
        Map<Integer, Integer> ports = new HashMap<>();
        for (int left = skip(in, 4).getInt(); left > 0; left--) {
            ports.put(in.getInt(), skipString(in).getInt());
            skipString(in);
        }
        int controllerId = skipString(in).getInt();
        if (!ports.containsKey(controllerId)) {
            throw new NotYetException("There is no controller");
        }
        return new Brokers(ports, controllerId);
    }

    int controllerPort() {
        return requireNonNull(ports.get(controllerId));
    }
}
