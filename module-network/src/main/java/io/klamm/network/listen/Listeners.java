package io.klamm.network.listen;

import static java.util.Objects.requireNonNull;

import io.klamm.config.BrokerConfig;
import io.klamm.config.Listener;
import io.klamm.config.LiveConfig;
import io.klamm.config.NetworkConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.quota.Quotas;
import io.klamm.core.security.Door;
import io.klamm.core.security.Doors;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.network.connection.Connections;
import io.klamm.network.counts.ListenerCounts;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import jakarta.inject.Inject;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the ports, threads and limits as the configuration says, at the start and after each change. Its monitor guards it. */
public final class Listeners implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);
    private static final long WAIT_SECONDS = 5;

    private final LiveConfig config;
    private final Connections connections;
    private final Quotas quotas;
    private final Advertised advertised;
    private final Doors doors;
    private final ListenerCounts counts;
    private final Clock clock;
    private final Scheduler scheduler;
    private final Map<String, Port> ports = new LinkedHashMap<>();
    private @Nullable Running running;
    private boolean closed;

    private record Running(Transport transport, EventLoop thread, EventLoops loops, Acceptor acceptor) {
        /** Runs {@code task} on the acceptor thread, and waits for it. */
        <T> T call(Function<Acceptor, T> task) {
            return thread.submit(() -> task.apply(acceptor))
                    .syncUninterruptibly()
                    .getNow();
        }

        void run(Consumer<Acceptor> task) {
            thread.submit(() -> task.accept(acceptor)).syncUninterruptibly();
        }
    }

    @Inject
    Listeners(
            LiveConfig config,
            Connections connections,
            Advertised advertised,
            Doors doors,
            Quotas quotas,
            Clock clock,
            Scheduler scheduler,
            ListenerCounts counts) {
        this.counts = counts;
        this.quotas = quotas;
        this.doors = doors;
        this.config = config;
        this.connections = connections;
        this.advertised = advertised;
        this.clock = clock;
        this.scheduler = scheduler;
        // Before the stored settings are read, so that a listener among them which cannot be bound stops no boot.
        config.guard(new ListenerGuard());
    }

    @Override
    public Stage stage() {
        return Stage.BIND;
    }

    @Override
    public synchronized void start() {
        Transport transport = Transport.best();
        EventLoop thread = transport.newLoop(new DefaultThreadFactory("klamm-acceptor", true));
        EventLoops loops = new EventLoops(transport, counts);
        Admissions admissions = new Admissions(config.current().network());
        running = new Running(
                transport,
                thread,
                loops,
                new Acceptor(thread, connections, loops, admissions, quotas, clock, scheduler, counts));

        config.watch(BrokerConfig::network, this::reconfigure);
        apply(config.current().network(), failure -> {
            throw failure;
        });
    }

    private synchronized void reconfigure(NetworkConfig network) {
        if (!closed) {
            apply(network, failure -> LOG.error("{}", failure.getMessage()));
        }
    }

    private void apply(NetworkConfig network, Consumer<BootException> onFailure) {
        Running now = requireNonNull(running);
        Map<InetAddress, Integer> addressLimits = resolve(network.maxConnectionsPerIpOverrides());
        now.run(acceptor -> acceptor.configure(network, addressLimits));
        for (Port port : List.copyOf(ports.values())) {
            if (!network.listeners().contains(port.listener)) {
                ports.remove(port.listener.name());
                // Its connections are not waited for: one of them may be waiting for this very change.
                now.run(acceptor -> acceptor.remove(port));
                port.socket.closeFuture().awaitUninterruptibly();
                port.door.close();
                LOG.info("Listener {} is closed", port.listener);
            }
        }
        for (Listener listener : network.listeners()) {
            try {
                ports.computeIfAbsent(listener.name(), unused -> bind(now, listener, network));
            } catch (BootException e) {
                onFailure.accept(e);
            }
        }
        advertised.update(network.advertisedListeners(), ports);
    }

    private Port bind(Running now, Listener listener, NetworkConfig network) {
        Door door = doors.open(listener);
        ServerSocketChannel socket = now.transport().newServerSocket();
        socket.config()
                .setBacklog(network.socketListenBacklogSize())
                .setReuseAddress(true)
                .setAutoRead(false);
        if (network.socketReceiveBufferBytes() > 0) {
            // Accepted sockets inherit it, in time for their window scale.
            socket.config().setReceiveBufferSize(network.socketReceiveBufferBytes());
        }
        Port port = new Port(listener, door, socket, now.acceptor(), counts.of(listener.name()));
        socket.pipeline().addLast(port);
        now.thread().register(socket).syncUninterruptibly();
        Throwable failure = socket.bind(ListenerGuard.addressOf(listener))
                .awaitUninterruptibly()
                .cause();
        if (failure != null) {
            socket.close().awaitUninterruptibly();
            door.close();
            throw new BootException(ListenerGuard.cannotBind(listener, failure), failure);
        }
        now.run(acceptor -> acceptor.add(port));
        LOG.info("Listener {} has port {}, with {}", listener, port.number(), now.transport());
        return port;
    }

    private static Map<InetAddress, Integer> resolve(Map<String, Integer> limitsByHost) {
        Map<InetAddress, Integer> limits = new HashMap<>();
        limitsByHost.forEach((host, limit) -> {
            try {
                for (InetAddress address : InetAddress.getAllByName(host)) {
                    limits.put(address, limit);
                }
            } catch (UnknownHostException e) {
                LOG.warn("max.connections.per.ip.overrides names {}, which does not resolve", UserText.quote(host));
            }
        });
        return limits;
    }

    synchronized void serve() {
        requireNonNull(running).run(Acceptor::serve);
    }

    synchronized void serve(String listenerName) {
        requireNonNull(running).run(acceptor -> acceptor.serve(listenerName));
    }

    synchronized List<String> names() {
        return List.copyOf(ports.keySet());
    }

    /** Closes every port and connection. */
    synchronized void close() throws InterruptedException {
        Running now = requireNonNull(running);
        closed = true;
        List<Future<?>> closing = new ArrayList<>();
        ports.values().forEach(port -> closing.addAll(now.call(acceptor -> acceptor.remove(port))));
        ports.clear();
        await(closing, "connections have not closed");
    }

    /** The loops end only now, after the subsystems whose last answers they take. */
    @Override
    public synchronized void stop() throws InterruptedException {
        Running now = running;
        if (now != null) {
            close();
            await(now.call(Acceptor::unfinished), "requests are unanswered");
            await(now.call(unused -> now.loops().endAll()), "network threads are busy");
            await(List.of(EventLoops.end(now.thread())), "connections are being accepted");
        }
    }

    private static void await(List<Future<?>> futures, String otherwise) throws InterruptedException {
        try {
            for (Future<?> future : futures) {
                future.get(WAIT_SECONDS, TimeUnit.SECONDS);
            }
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn("Stopping although some {} after {} s", otherwise, WAIT_SECONDS);
        }
    }
}
