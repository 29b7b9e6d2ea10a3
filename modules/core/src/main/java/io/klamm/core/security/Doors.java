package io.klamm.core.security;

import io.klamm.config.Listener;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/** How connections are secured. The security module provides it. */
public interface Doors {
    /**
     * Loads what the listener needs, which may block. The door follows changes of the settings until it is closed.
     *
     * @throws io.klamm.core.lifecycle.BootException if a key store, a login or a plug-in cannot be used
     */
    Door open(Listener listener);

    /** For a connection to another broker; null if their listener has no TLS. */
    @Nullable
    SSLEngine engineTowards(String host, int port);

    /** Likewise; null if it has no SASL. The login may block. */
    @Nullable
    OwnLogin loginTowards(String host) throws IOException;

    /** The certificates that an open listener presents, with their chains; none without TLS. */
    List<X509Certificate> presentedBy(String listener);

    /** The certificates in its trust store, or in the JVM's if it has none. */
    List<X509Certificate> trustedBy(String listener);

    /** For the work of handshakes. It is bounded, so that they cannot starve the data path, and may refuse a task. */
    Executor handshakeThreads();

    /** This broker's side of a SASL exchange with another. One thread uses it. */
    interface OwnLogin {
        String mechanism();

        /** The next token, or null once the login is complete. The first challenge is null. */
        byte @Nullable [] answer(byte @Nullable [] challenge) throws IOException;
    }
}
