package io.klamm.network.dispatch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/**
 * Tells a client that is set up for SASL that this listener has no login, as Kafka's plain-text listeners do. Without
 * this API, librdkafka would report that the broker is too old.
 */
@Serves(api = ApiKeys.SASL_HANDSHAKE, minVersion = 0, maxVersion = 1)
public final class SaslHandshakeHandler implements ApiHandler<SaslHandshakeRequestData, SaslHandshakeResponseData> {
    @Inject
    SaslHandshakeHandler() {}

    @Override
    public CompletionStage<SaslHandshakeResponseData> handle(Caller caller, SaslHandshakeRequestData request) {
        return completedFuture(new SaslHandshakeResponseData().setErrorCode(Errors.ILLEGAL_SASL_STATE.code()));
    }
}
