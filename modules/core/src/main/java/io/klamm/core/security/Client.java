package io.klamm.core.security;

import java.net.InetAddress;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;

/** Who has sent a request, and how. The listener's name is in upper case. */
public interface Client extends AuthorizableRequestContext {
    InetAddress address();

    SecurityProtocol protocol();

    ApiKeys api();

    short apiVersion();

    @Override
    default InetAddress clientAddress() {
        return address();
    }

    @Override
    default SecurityProtocol securityProtocol() {
        return protocol();
    }

    @Override
    default int requestType() {
        return api().id;
    }

    @Override
    default int requestVersion() {
        return apiVersion();
    }
}
