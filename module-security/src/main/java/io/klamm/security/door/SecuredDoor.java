package io.klamm.security.door;

import io.klamm.config.SecurityConfig;
import io.klamm.core.security.Door;
import io.klamm.core.security.Login;
import io.klamm.core.time.Clock;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.PlaintextAuthenticationContext;
import org.apache.kafka.common.security.auth.SaslAuthenticationContext;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.security.auth.SslAuthenticationContext;
import org.jspecify.annotations.Nullable;

/** A listener with TLS, SASL or its own principals. {@link ListenerDoors} changes its locks while it serves. */
final class SecuredDoor implements Door {
    volatile Locks locks;

    /** The settings that were last tried, whether or not they could be used. The monitor of the doors guards it. */
    DoorSettings tried;

    volatile boolean closed;

    private final Object monitor;
    private final SecurityConfig config;
    private final Executor threads;
    private final Clock clock;

    SecuredDoor(Locks locks, Object monitor, SecurityConfig config, Executor threads, Clock clock) {
        this.monitor = monitor;
        this.config = config;
        this.threads = threads;
        this.clock = clock;
        this.locks = locks;
        tried = locks.settings();
    }

    @Override
    public int maxBytesBeforeLogin() {
        return locks.settings().number("sasl.server.max.receive.size", config.saslMaxReceiveBytes());
    }

    @Override
    public int failureDelayMs() {
        return locks.settings()
                .number("connection.failed.authentication.delay.ms", config.failedAuthenticationDelayMs());
    }

    @Override
    public SecurityProtocol protocol() {
        return locks.settings().listener().protocol();
    }

    @Override
    public @Nullable SSLEngine newEngine(InetSocketAddress peer) {
        Tls tls = locks.tls();
        return tls == null ? null : tls.forClient(peer);
    }

    @Override
    public @Nullable SSLEngine newNativeEngine(InetSocketAddress peer) {
        Tls tls = locks.tls();
        return tls == null ? null : tls.nativeForClient(peer);
    }

    @Override
    public List<String> mechanisms() {
        return List.copyOf(locks.mechanisms().keySet());
    }

    @Override
    public KafkaPrincipal identify(InetAddress address, @Nullable SSLSession tls) {
        String name = locks.settings().listener().name();
        return locks.principals()
                .apply(
                        tls == null
                                ? new PlaintextAuthenticationContext(address, name)
                                : new SslAuthenticationContext(tls, address, name));
    }

    @Override
    public @Nullable Login newLogin(String mechanism, InetAddress address, @Nullable SSLSession tls) {
        Locks now = locks;
        Mechanism chosen = now.mechanisms().get(mechanism);
        String name = now.settings().listener().name();
        return chosen == null
                ? null
                : new ServerLogin(
                        chosen,
                        address,
                        server -> now.principals()
                                .apply(new SaslAuthenticationContext(
                                        server, protocol(), address, name, Optional.ofNullable(tls))),
                        threads,
                        clock);
    }

    @Override
    public void close() {
        synchronized (monitor) {
            if (!closed) {
                closed = true;
                locks.close();
            }
        }
    }
}
