package io.klamm.core.api;

import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.protocol.ApiMessage;

/**
 * Serves a {@linkplain Serves#pipelined pipelined} API whose requests cost less together than one by one.
 *
 * @param <Q> the request's {@code *RequestData} class
 * @param <R> the reply's {@code *ResponseData} class
 */
public interface BurstHandler<Q extends ApiMessage, R extends ApiMessage> extends ApiHandler<Q, R> {
    /**
     * Like {@link #handle}, for requests of one version that a connection has read together. Each must take effect as if
     * it had come after the one before had proceeded, and so none may proceed before those ahead of it.
     *
     * @return a result for each request, in their order
     */
    List<CompletionStage<R>> handleAll(List<? extends Caller> callers, List<Q> requests);
}
