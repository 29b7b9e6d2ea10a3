package io.klamm.core.security;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;

/** The way in through one listener. Any thread may call it, and no method blocks. */
public interface Door {
    SecurityProtocol protocol();

    /** Null without TLS. */
    @Nullable
    SSLEngine newEngine(InetSocketAddress peer);

    /** An engine that takes less CPU, and speaks only TLS 1.3. Null if {@link #newEngine} has to serve every client. */
    default @Nullable SSLEngine newNativeEngine(InetSocketAddress peer) {
        return null;
    }

    /** The SASL mechanisms, of which there are none unless a client has to log in. */
    List<String> mechanisms();

    /** Who is on a connection that needs no login. It throws if that cannot be told. */
    KafkaPrincipal identify(InetAddress address, @Nullable SSLSession tls);

    /** Null if the mechanism is not among {@link #mechanisms}. */
    @Nullable
    Login newLogin(String mechanism, InetAddress address, @Nullable SSLSession tls);

    /** The largest frame of a client that has yet to log in. */
    int maxBytesBeforeLogin();

    /** How long a failed login waits for its answer. */
    int failureDelayMs();

    void close();
}
