package io.klamm.metrics.http;

import com.google.common.net.HostAndPort;
import io.klamm.config.LiveConfig;
import io.klamm.core.http.HttpAddress;
import io.klamm.core.http.HttpRoute;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Clock;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code klamm.http.listener}. It opens first and closes last, so that a long recovery or a slow stop still counts as
 * live. The life cycle's thread owns it.
 */
public final class HttpListener implements Service, HttpAddress {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final LiveConfig config;
    private final Provider<Set<HttpRoute>> routes;
    private final BrokerPhase phase;
    private final Clock clock;
    private @Nullable HttpServer server;
    private volatile @Nullable InetSocketAddress bound;

    @Inject
    HttpListener(LiveConfig config, Provider<Set<HttpRoute>> routes, BrokerPhase phase, Clock clock) {
        this.config = config;
        this.routes = routes;
        this.phase = phase;
        this.clock = clock;
    }

    @Override
    public Stage stage() {
        return Stage.THREADS;
    }

    @Override
    public void start() {
        config.current().metrics().httpListener().ifPresent(this::listen);
    }

    private void listen(InetSocketAddress wanted) {
        String host = wanted.getHostString();
        InetSocketAddress address = host.isEmpty()
                ? new InetSocketAddress(wanted.getPort())
                : new InetSocketAddress(host, wanted.getPort());
        String setting = "klamm.http.listener is " + HostAndPort.fromParts(host, wanted.getPort());
        if (address.isUnresolved()) {
            throw new BootException(setting + "; that host does not resolve.");
        }
        HttpServer opened = new HttpServer();
        server = opened;
        try {
            bound = opened.listen(address, new Router(routes.get(), phase, opened.routeThreads(), clock), PATIENCE);
        } catch (IOException e) {
            throw new BootException(
                    setting + "; it cannot be bound (" + e.getMessage() + "). Choose another address, or an empty"
                            + " value for no HTTP.",
                    e);
        }
    }

    @Override
    public void stop() throws InterruptedException {
        if (server != null) {
            server.close();
        }
    }

    @Override
    public Optional<InetSocketAddress> bound() {
        return Optional.ofNullable(bound);
    }
}
