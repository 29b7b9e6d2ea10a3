package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;

import io.klamm.benchmarks.host.Moment;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The connections of one piece of load. It knows brokers by their ports on loopback, and dials no others. */
public final class Client implements Closeable {
    private static final double RETRY_PAUSE_SECONDS = 0.01;

    /** What may fail while the cluster is not ready. */
    public interface Attempt {
        void run() throws IOException;
    }

    private final List<Integer> ports;
    private final @Nullable SSLContext tls;
    private final Attempt betweenAttempts;
    private final List<Connection> opened = new ArrayList<>();
    private final Map<Integer, Connection> shared = new HashMap<>();

    /** The caller may look after the brokers in {@code betweenAttempts}, and ends the retries by throwing there. */
    public Client(List<Integer> ports, @Nullable SSLContext tls, Attempt betweenAttempts) {
        this.ports = ports;
        this.tls = tls;
        this.betweenAttempts = betweenAttempts;
    }

    /** A connection for the caller alone. */
    Connection open(int port) throws IOException {
        checkState(ports.contains(port), "A broker advertises port %s, which is not among %s", port, ports);
        Connection link = new Connection(port, tls);
        opened.add(link);
        return link;
    }

    /** The connection for calls that wait for their answer. */
    Connection to(int port) throws IOException {
        Connection link = shared.get(port);
        if (link == null) {
            link = open(port);
            shared.put(port, link);
        }
        return link;
    }

    Connection toFirstBroker() throws IOException {
        return to(ports.get(0));
    }

    void retry(Moment deadline, Attempt attempt) throws IOException {
        while (true) {
            try {
                attempt.run();
                return;
            } catch (IOException e) {
                if (deadline.hasPassed()) {
                    throw e;
                }
                if (!(e instanceof NotYetException)) {
                    closeAll(shared.values());
                }
            }
            betweenAttempts.run();
            Moment.sleep(RETRY_PAUSE_SECONDS);
        }
    }

    @Override
    public void close() throws IOException {
        closeAll(opened);
    }

    private static void closeAll(Collection<Connection> links) throws IOException {
        for (Connection link : links) {
            link.close();
        }
        links.clear();
    }
}
