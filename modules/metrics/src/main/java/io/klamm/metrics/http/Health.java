package io.klamm.metrics.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.http.HttpCall;
import io.klamm.core.http.HttpReply;
import io.klamm.core.http.HttpRoute;
import io.klamm.core.http.ReadyCheck;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.concurrent.CompletionStage;

/** {@code /health/live} and {@code /health/ready}. */
public final class Health implements HttpRoute {
    private final BrokerPhase phase;
    private final Set<ReadyCheck> checks;

    @Inject
    Health(BrokerPhase phase, Set<ReadyCheck> checks) {
        this.phase = phase;
        this.checks = checks;
    }

    @Override
    public String path() {
        return "/health/";
    }

    @Override
    public boolean servesAlways() {
        return true;
    }

    @Override
    public CompletionStage<HttpReply> serve(HttpCall call) {
        if (!call.onlyReads()) {
            return completedFuture(HttpReply.readOnly());
        }
        return completedFuture(
                switch (call.path()) {
                    case "/health/live" -> HttpReply.text(200, "live");
                    case "/health/ready" -> readiness();
                    default -> HttpReply.text(404, "The health checks are /health/live and /health/ready.");
                });
    }

    private HttpReply readiness() {
        return phase.whyNotServing()
                .or(() -> checks.stream()
                        .flatMap(check -> check.objection().stream())
                        .findFirst())
                .map(why -> HttpReply.text(503, why))
                .orElseGet(() -> HttpReply.text(200, "ready"));
    }
}
