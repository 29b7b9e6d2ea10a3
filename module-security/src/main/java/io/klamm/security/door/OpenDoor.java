package io.klamm.security.door;

import io.klamm.core.security.Door;
import io.klamm.core.security.Login;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;

/** A plain-text listener on which everyone is anonymous. It loads none of the classes of TLS and SASL. */
final class OpenDoor implements Door {
    @Override
    public SecurityProtocol protocol() {
        return SecurityProtocol.PLAINTEXT;
    }

    @Override
    public @Nullable SSLEngine newEngine(InetSocketAddress peer) {
        return null;
    }

    @Override
    public List<String> mechanisms() {
        return List.of();
    }

    @Override
    public KafkaPrincipal identify(InetAddress address, @Nullable SSLSession tls) {
        return KafkaPrincipal.ANONYMOUS;
    }

    @Override
    public @Nullable Login newLogin(String mechanism, InetAddress address, @Nullable SSLSession tls) {
        return null;
    }

    @Override
    public int maxBytesBeforeLogin() {
        return Integer.MAX_VALUE;
    }

    @Override
    public int failureDelayMs() {
        return 0;
    }

    @Override
    public void close() {}
}
