package io.klamm.network.dispatch;

import io.klamm.core.api.ApiHandler;
import io.klamm.network.login.BareTokens;
import io.klamm.network.wire.Codec;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;

/** How one version of one API is read, served and answered. */
public record Route(
        ApiKeys api,
        short version,
        Codec codec,
        ApiHandler<ApiMessage, ApiMessage> handler,
        boolean pipelined,
        boolean tagsInRequestHeader,
        boolean tagsInReplyHeader) {
    /** Whether requests and replies have no header. */
    public boolean isBare() {
        return api == ApiKeys.SASL_AUTHENTICATE && version == BareTokens.VERSION;
    }

    public boolean isOfLogin() {
        return api == ApiKeys.SASL_HANDSHAKE || api == ApiKeys.SASL_AUTHENTICATE;
    }

    @Override
    public String toString() {
        return api.name + " v" + version;
    }
}
