package io.klamm.network.login;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Login;
import io.klamm.core.text.UserText;
import jakarta.inject.Inject;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.utils.Utils;

/** Passes a client's tokens to its login. A failure is told after a pause, and ends the connection. */
@Serves(api = ApiKeys.SASL_AUTHENTICATE, minVersion = 0, maxVersion = 2)
public final class SaslAuthenticateHandler
        implements ApiHandler<SaslAuthenticateRequestData, SaslAuthenticateResponseData> {

    @Inject
    SaslAuthenticateHandler() {}

    @Override
    public CompletionStage<SaslAuthenticateResponseData> handle(Caller caller, SaslAuthenticateRequestData request) {
        Session session = ((Session.Holder) caller).session();
        Login login = session.login();
        if (login == null) {
            if (!session.isOpen()) {
                caller.disconnect("it sent a token before a SASL handshake");
            }
            return completedFuture(new SaslAuthenticateResponseData()
                    .setErrorCode(Errors.ILLEGAL_SASL_STATE.code())
                    .setErrorMessage("No SASL exchange is under way"));
        }
        return login.evaluate(request.authBytes())
                .thenComposeAsync(step -> answer(session.took(step), caller, session.failureDelayMs()), caller.loop());
    }

    private CompletionStage<SaslAuthenticateResponseData> answer(Login.Step step, Caller caller, int failureDelayMs) {
        SaslAuthenticateResponseData reply = new SaslAuthenticateResponseData().setErrorMessage(null);
        boolean bare = caller.apiVersion() == BareTokens.VERSION;
        if (step instanceof Login.Step.Challenge challenge) {
            return completedFuture(reply.setAuthBytes(Utils.toArray(challenge.token())));
        }
        if (step instanceof Login.Step.Verified verified) {
            ByteBuffer token = verified.token();
            reply.setSessionLifetimeMs(verified.lifetimeMs());
            return completedFuture(
                    token != null ? reply.setAuthBytes(Utils.toArray(token)) : bare ? BareTokens.silence() : reply);
        }
        if (!(step instanceof Login.Step.Failed failed)) {
            return failedFuture(new HangUp("its login cannot be judged just now"));
        }
        String message = failed.message();
        caller.disconnect("its login failed: " + UserText.quote(message));
        CompletableFuture<SaslAuthenticateResponseData> later = new CompletableFuture<>();
        Future<?> unused = caller.after(
                failureDelayMs,
                () -> later.complete(
                        bare
                                ? BareTokens.silence()
                                : reply.setErrorCode(Errors.SASL_AUTHENTICATION_FAILED.code())
                                        .setErrorMessage(message)));
        return later;
    }
}
