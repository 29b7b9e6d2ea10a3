package io.klamm.network.connection;

import io.klamm.core.api.BurstHandler;
import io.klamm.network.dispatch.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.protocol.ApiMessage;

/** The requests that a connection has decoded and is about to start together. Most have one. Its loop owns it. */
final class Burst {
    /** Producers keep at most five requests in flight if they are idempotent. */
    static final int MAX_REQUESTS = 8;

    private final List<Exchange> exchanges = new ArrayList<>(1);
    private final List<ApiMessage> requests = new ArrayList<>(1);
    private boolean open = true;

    /** {@code last} says that no further request may join. */
    void add(Exchange exchange, ApiMessage request, boolean last) {
        exchanges.add(exchange);
        requests.add(request);
        open = !last && exchange.mayHaveCompany() && exchanges.size() < MAX_REQUESTS;
    }

    boolean isOpen() {
        return open;
    }

    boolean isEmpty() {
        return exchanges.isEmpty();
    }

    int size() {
        return exchanges.size();
    }

    boolean admits(Route route) {
        return isEmpty()
                || (route.api() == exchanges.get(0).route.api()
                        && route.version() == exchanges.get(0).route.version());
    }

    /** Calls the handler, and moves the requests to {@code started}. */
    void start(Deque<Exchange> started) {
        if (size() > 1 && exchanges.get(0).route.handler() instanceof BurstHandler<ApiMessage, ApiMessage> handler) {
            startTogether(handler);
        } else {
            exchanges.get(0).start(requests.get(0));
        }
        exchanges.forEach(started::addLast);
        clear();
    }

    void clear() {
        exchanges.clear();
        requests.clear();
        open = true;
    }

    private void startTogether(BurstHandler<ApiMessage, ApiMessage> handler) {
        List<CompletionStage<ApiMessage>> results;
        try {
            results = handler.handleAll(exchanges, requests);
        } catch (RuntimeException e) {
            results = Collections.nCopies(size(), CompletableFuture.failedFuture(e));
        }
        for (int i = 0; i < size(); i++) {
            exchanges.get(i).await(results.get(i).toCompletableFuture());
        }
    }
}
