package io.klamm.network.listen;

import io.klamm.config.NetworkConfig;
import io.klamm.core.quota.Quotas;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.network.connection.Connection;
import io.klamm.network.connection.Connections;
import io.klamm.network.counts.ListenerCounts;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Takes new connections from all ports, within the limits, and deals them out to the loops. Its thread owns it. */
final class Acceptor {
    private static final Logger LOG = LoggerFactory.getLogger(Acceptor.class);
    private static final long PAUSE_AFTER_FAILURE_MS = 1_000;

    private final EventLoop thread;
    private final Connections connections;
    private final EventLoops loops;
    private final ListenerCounts counts;
    private final Admissions admissions;
    private final AddressRates rates;
    private final Clock clock;
    private final Scheduler scheduler;
    private final RateLimitedLog log;
    private final Set<Port> ports = new LinkedHashSet<>();
    private final Set<Connection> unfinished = new HashSet<>();
    private final Set<String> servedEarly = new HashSet<>();
    private boolean serving;

    Acceptor(
            EventLoop thread,
            Connections connections,
            EventLoops loops,
            Admissions admissions,
            Quotas quotas,
            Clock clock,
            Scheduler scheduler,
            ListenerCounts counts) {
        this.counts = counts;
        this.thread = thread;
        this.connections = connections;
        this.loops = loops;
        this.admissions = admissions;
        rates = new AddressRates(quotas, thread, clock, scheduler);
        this.clock = clock;
        this.scheduler = scheduler;
        log = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    void configure(NetworkConfig config, Map<InetAddress, Integer> addressLimits) {
        loops.resize(config.networkThreads());
        admissions.configure(config, addressLimits);
        ports.forEach(this::admit);
    }

    void add(Port port) {
        ports.add(port);
        admit(port);
    }

    /** Until this is called, clients wait in the system's backlog. */
    void serve() {
        serving = true;
        ports.forEach(this::admit);
    }

    /** Likewise, for one listener ahead of the others. */
    void serve(String listenerName) {
        servedEarly.add(listenerName);
        ports.forEach(this::admit);
    }

    /** Closes the port and its connections, and returns what to wait for. */
    List<Future<?>> remove(Port port) {
        ports.remove(port);
        rates.remove(port);
        port.held.forEach(Acceptor::drop);
        port.held.clear();
        List<Future<?>> closing = new ArrayList<>(List.of(port.socket.close()));
        port.open.forEach((channel, connection) -> {
            connection.stop();
            closing.add(channel.closeFuture());
        });
        return closing;
    }

    /** The connections whose handlers may still need their loop. */
    List<Future<?>> unfinished() {
        return unfinished.stream().<Future<?>>map(Connection::finished).toList();
    }

    void admit(Port port) {
        if (!(serving || servedEarly.contains(port.listener.name())) || port.paused || !ports.contains(port)) {
            return;
        }
        while (!port.held.isEmpty()) {
            long delayMs = admissions.delayMs(port.listener.name(), clock.elapsedMs());
            if (delayMs == Admissions.UNTIL_ONE_CLOSES) {
                log.log("New connections on listener {} wait, because max.connections are open", port.listener.name());
                break;
            } else if (delayMs > 0) {
                port.counts.byListener.add(delayMs);
                pause(port, delayMs);
                break;
            }
            admit(port, port.held.remove());
        }
        port.socket.config().setAutoRead(port.held.isEmpty());
    }

    private void admit(Port port, SocketChannel channel) {
        InetSocketAddress peer = channel.remoteAddress();
        if (peer == null) {
            drop(channel);
            return;
        }
        if (!rates.passes(port, channel, peer.getAddress(), () -> admit(port))) {
            return;
        }
        if (admissions.tryAdmit(port.listener.name(), peer.getAddress(), clock.elapsedMs())) {
            open(port, channel, peer.getAddress());
        } else {
            log.log(
                    "Closed a connection from {}, which has the {} that max.connections.per.ip allows it",
                    peer.getAddress().getHostAddress(),
                    admissions.limitOf(peer.getAddress()));
            drop(channel);
        }
    }

    private void open(Port port, SocketChannel channel, InetAddress address) {
        Connection connection;
        EventLoop loop;
        try {
            connection = connections.open(
                    channel, port.listener.name(), port.door, counts.of(port.listener.name(), loops.nextNumber()));
            loop = loops.take();
        } catch (RuntimeException e) {
            log.log("Closed a connection from {} that could not be set up: {}", address.getHostAddress(), e.toString());
            drop(channel);
            admissions.closed(port.listener.name(), address);
            return;
        }
        port.open.put(channel, connection);
        port.counts.accepted.increment();
        CompletableFuture<Void> finished = connection.finished();
        unfinished.add(connection);
        Future<?> unused = finished.thenRunAsync(
                () -> {
                    unfinished.remove(connection);
                    loops.release(loop);
                },
                thread);
        loop.register(channel).addListener(registration -> {
            if (!registration.isSuccess()) {
                finished.complete(null);
            }
        });
        channel.closeFuture().addListener(done -> thread.execute(() -> closed(port, channel, address)));
    }

    private void closed(Port port, SocketChannel channel, InetAddress address) {
        port.open.remove(channel);
        admissions.closed(port.listener.name(), address);
        ports.forEach(this::admit);
    }

    /** Most likely the process is out of file descriptors, and trying again at once would spin. */
    void acceptFailed(Port port, Throwable cause) {
        log.log("Listener {} cannot accept a connection: {}", port.listener.name(), cause.toString());
        port.socket.config().setAutoRead(false);
        pause(port, PAUSE_AFTER_FAILURE_MS);
    }

    private void pause(Port port, long delayMs) {
        port.paused = true;
        scheduler.after(delayMs, () -> {
            if (!thread.isShuttingDown()) {
                thread.execute(() -> {
                    port.paused = false;
                    admit(port);
                });
            }
        });
    }

    /** A channel without a loop can be closed in no other way. */
    static void drop(SocketChannel channel) {
        channel.unsafe().closeForcibly();
    }
}
