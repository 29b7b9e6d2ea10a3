package io.klamm.network.login;

import io.klamm.network.wire.Codec;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.protocol.Readable;

/** SASL tokens as they travel after SaslHandshake v0: with a length, and without a header. */
public final class BareTokens implements Codec {
    /** Stands for that form among the versions of SaslAuthenticate. */
    public static final short VERSION = -1;

    /** That form cannot tell of an error, or that there is no token. */
    static SaslAuthenticateResponseData silence() {
        return new SaslAuthenticateResponseData().setErrorCode(Errors.SASL_AUTHENTICATION_FAILED.code());
    }

    public static boolean isSent(ApiMessage reply) {
        return ((SaslAuthenticateResponseData) reply).errorCode() == Errors.NONE.code();
    }

    @Override
    public ApiMessage read(Readable in) {
        return new SaslAuthenticateRequestData().setAuthBytes(in.readArray(in.remaining()));
    }

    @Override
    public Body encode(ApiMessage reply) {
        byte[] token = ((SaslAuthenticateResponseData) reply).authBytes();
        return new Body(token.length, token.length, out -> out.writeByteArray(token));
    }
}
