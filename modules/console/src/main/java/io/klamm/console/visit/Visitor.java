package io.klamm.console.visit;

import static java.util.Objects.requireNonNullElseGet;

import io.klamm.doctor.wire.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;

/**
 * One login, or everybody where none is needed, with the connections that ask in its name. These are short-lived, so
 * that a changed password takes hold and nothing stays open when nobody looks. Its monitor guards them.
 */
public final class Visitor {
    private static final long CONNECTION_LIFE_MS = 30_000;

    private record Lease(Wire wire, long endMs) {}

    private final Deque<Lease> idle = new ArrayDeque<>();
    private final Host host;
    private final Entrance entrance;
    private final @Nullable Credentials credentials;
    private boolean gone;

    Visitor(Host host, Entrance entrance, @Nullable Credentials credentials) {
        this.host = host;
        this.entrance = entrance;
        this.credentials = credentials;
    }

    /** Null where no login is needed. */
    public @Nullable String user() {
        return credentials == null ? null : credentials.user();
    }

    boolean cameThrough(Entrance present) {
        return entrance.equals(present);
    }

    /** The flags that this visitor would give a tool. */
    public List<String> connectionFlags() {
        List<String> flags =
                new ArrayList<>(List.of("--bootstrap-server", Wire.address(Dialler.advertised(host, entrance))));
        if (entrance.listener().protocol() != SecurityProtocol.PLAINTEXT) {
            flags.addAll(List.of("--command-config", "client.properties"));
        }
        return flags;
    }

    /** Any number of threads may ask at once; each gets connections of its own. */
    public <T> T ask(Function<Wire, T> questions) {
        Lease lease = requireNonNullElseGet(takeIdle(), this::open);
        try {
            return questions.apply(lease.wire());
        } finally {
            giveBack(lease);
        }
    }

    private synchronized @Nullable Lease takeIdle() {
        return idle.poll();
    }

    private Lease open() {
        Lease lease = new Lease(
                Dialler.open(host, entrance, credentials == null ? Map.of() : credentials.clientSettings()),
                host.clock().elapsedMs() + CONNECTION_LIFE_MS);
        host.scheduler().choreAfter(CONNECTION_LIFE_MS, () -> retire(lease));
        return lease;
    }

    private synchronized void giveBack(Lease lease) {
        if (gone || host.clock().elapsedMs() >= lease.endMs()) {
            lease.wire().close();
        } else {
            idle.push(lease);
        }
    }

    private synchronized void retire(Lease lease) {
        if (idle.remove(lease)) {
            lease.wire().close();
        }
    }

    synchronized void leave() {
        gone = true;
        idle.forEach(lease -> lease.wire().close());
        idle.clear();
    }
}
