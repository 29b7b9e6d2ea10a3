package io.klamm.metrics.http;

import static java.util.Comparator.comparingInt;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.http.HttpCall;
import io.klamm.core.http.HttpReply;
import io.klamm.core.http.HttpRoute;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Finds a call's route, and runs it off the listener's event loop. Any thread may call it. */
final class Router {
    private static final Logger LOG = LoggerFactory.getLogger(Router.class);

    private final List<HttpRoute> longestFirst;
    private final BrokerPhase phase;
    private final Executor threads;
    private final RateLimitedLog failures;

    Router(Set<HttpRoute> routes, BrokerPhase phase, Executor threads, Clock clock) {
        Set<String> paths = new HashSet<>();
        for (HttpRoute route : routes) {
            if (!paths.add(route.path())) {
                throw new BootException("Two routes of klamm.http.listener have the path " + route.path() + ".");
            }
        }
        longestFirst = routes.stream()
                .sorted(comparingInt(route -> -route.path().length()))
                .toList();
        this.phase = phase;
        this.threads = threads;
        failures = new RateLimitedLog(LOG, Level.ERROR, clock);
    }

    /** The result does not fail. */
    CompletionStage<HttpReply> answer(HttpCall call) {
        try {
            return CompletableFuture.supplyAsync(() -> route(call), threads)
                    .thenCompose(reply -> reply)
                    .exceptionally(failure -> {
                        failures.log("The HTTP request {} failed", call, failure);
                        return HttpReply.text(500, "The request failed. The broker's log has the cause.");
                    });
        } catch (RejectedExecutionException full) {
            return completedFuture(HttpReply.text(503, "Too many requests are waiting."));
        }
    }

    private CompletionStage<HttpReply> route(HttpCall call) {
        for (HttpRoute route : longestFirst) {
            String path = route.path();
            if (path.endsWith("/") ? call.path().startsWith(path) : call.path().equals(path)) {
                Optional<String> refusal = route.servesAlways() ? Optional.empty() : phase.whyNotServing();
                return refusal.isPresent() ? completedFuture(HttpReply.text(503, refusal.get())) : route.serve(call);
            }
        }
        return completedFuture(HttpReply.text(404, "Nothing is served at this path."));
    }
}
