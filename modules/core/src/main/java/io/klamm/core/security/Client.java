package io.klamm.core.security;

import java.net.InetAddress;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/** Who has sent a request, and how. */
public interface Client {
    KafkaPrincipal principal();

    InetAddress address();

    /** The name, in upper case, of the listener that the client connected to. */
    String listenerName();

    SecurityProtocol protocol();

    ApiKeys api();
}
