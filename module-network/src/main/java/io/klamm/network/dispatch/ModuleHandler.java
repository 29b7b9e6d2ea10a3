package io.klamm.network.dispatch;

import static com.google.common.base.Preconditions.checkState;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.spi.RequestHandler;
import io.klamm.core.time.PluginThreads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.protocol.ApiMessage;

/** Lets a module's handler serve as one of the broker's own. */
record ModuleHandler(RequestHandler handler, PluginThreads threads) implements ApiHandler<ApiMessage, ApiMessage> {
    @Override
    public CompletionStage<ApiMessage> handle(Caller caller, ApiMessage request) {
        return CompletableFuture.supplyAsync(() -> handler.handle(caller, request), threads)
                .thenCompose(reply -> reply.thenApply(this::requireOfItsApi));
    }

    private ApiMessage requireOfItsApi(ApiMessage reply) {
        checkState(
                reply.getClass() == handler.api().messageType.newResponse().getClass(),
                "%s answered with %s",
                handler.getClass(),
                reply.getClass());
        return reply;
    }
}
