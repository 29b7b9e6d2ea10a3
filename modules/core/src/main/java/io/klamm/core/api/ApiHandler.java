package io.klamm.core.api;

import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.protocol.ApiMessage;

/**
 * Serves one API, named by {@link Serves} on the class and bound with {@link ApiHandlers#bind}.
 *
 * @param <Q> the request's {@code *RequestData} class
 * @param <R> the reply's {@code *ResponseData} class
 */
public interface ApiHandler<Q extends ApiMessage, R extends ApiMessage> {
    /**
     * Runs on the connection's event loop, so it must not block; the result may be completed on any thread, and must be
     * completed some time. A refusal is a reply with an error code. An exception is a bug, and closes the connection,
     * because the outcome is then unknown.
     *
     * <p>Buffers inside {@code request} are views of the frame, valid until the result completes or the handler calls
     * {@link Caller#proceed}.
     */
    CompletionStage<R> handle(Caller caller, Q request);

    /** False where the client waits for no reply, as with {@code acks=0}. */
    default boolean expectsReply(Q request) {
        return true;
    }
}
