package io.klamm.network.peer;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.klamm.core.security.Doors;
import io.klamm.core.text.UserText;
import java.io.IOException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Logs a link in, by SASL. Its loop owns it. */
final class PeerLogin {
    private final Doors.OwnLogin login;
    private final Function<ApiMessage, CompletionStage<ApiMessage>> link;

    PeerLogin(Doors.OwnLogin login, Function<ApiMessage, CompletionStage<ApiMessage>> link) {
        this.login = login;
        this.link = link;
    }

    /** Completes with the milliseconds for which the login holds, or 0 for ever. */
    CompletionStage<Long> run() {
        return link.apply(new SaslHandshakeRequestData().setMechanism(login.mechanism()))
                .thenCompose(reply -> {
                    SaslHandshakeResponseData handshake = (SaslHandshakeResponseData) reply;
                    return handshake.errorCode() == Errors.NONE.code()
                            ? exchange(null, 0)
                            : failedFuture(new IOException("it offers the SASL mechanisms " + handshake.mechanisms()
                                    + ", and not " + login.mechanism()));
                });
    }

    private CompletionStage<Long> exchange(byte @Nullable [] challenge, long lifetimeMs) {
        byte[] token;
        try {
            token = login.answer(challenge);
        } catch (IOException e) {
            return failedFuture(e);
        }
        if (token == null) {
            return completedFuture(lifetimeMs);
        }
        return link.apply(new SaslAuthenticateRequestData().setAuthBytes(token)).thenCompose(reply -> {
            SaslAuthenticateResponseData step = (SaslAuthenticateResponseData) reply;
            return step.errorCode() == Errors.NONE.code()
                    ? exchange(step.authBytes(), step.sessionLifetimeMs())
                    : failedFuture(
                            new IOException("it refuses this broker's login: " + UserText.quote(step.errorMessage())));
        });
    }
}
