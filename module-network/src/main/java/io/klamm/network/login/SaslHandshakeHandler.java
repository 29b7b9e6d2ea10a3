package io.klamm.network.login;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.text.UserText;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Agrees on a mechanism. A listener without SASL says so, or librdkafka would report that the broker is too old. */
@Serves(api = ApiKeys.SASL_HANDSHAKE, minVersion = 0, maxVersion = 1)
public final class SaslHandshakeHandler implements ApiHandler<SaslHandshakeRequestData, SaslHandshakeResponseData> {
    @Inject
    SaslHandshakeHandler() {}

    @Override
    public CompletionStage<SaslHandshakeResponseData> handle(Caller caller, SaslHandshakeRequestData request) {
        Session session = ((Session.Holder) caller).session();
        Errors error = session.handshake(request.mechanism(), caller.apiVersion() == 0);
        if (error == Errors.UNSUPPORTED_SASL_MECHANISM) {
            caller.disconnect("it asks for the SASL mechanism " + UserText.quote(request.mechanism())
                    + ", and the listener has " + session.mechanisms());
        }
        return completedFuture(new SaslHandshakeResponseData()
                .setErrorCode(error.code())
                .setMechanisms(error == Errors.ILLEGAL_SASL_STATE ? List.of() : session.mechanisms()));
    }
}
