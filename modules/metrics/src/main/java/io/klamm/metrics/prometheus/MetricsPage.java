package io.klamm.metrics.prometheus;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.http.HttpCall;
import io.klamm.core.http.HttpReply;
import io.klamm.core.http.HttpRoute;
import io.klamm.metrics.publish.Publisher;
import io.klamm.metrics.series.Tables;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** {@code /metrics}. Scrapes that overlap share one page. Its monitor guards that. */
public final class MetricsPage implements HttpRoute {
    private static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final Tables tables;
    private final Publisher publisher;
    private @Nullable CompletableFuture<HttpReply> underWay;

    @Inject
    MetricsPage(Tables tables, Publisher publisher) {
        this.tables = tables;
        this.publisher = publisher;
    }

    @Override
    public String path() {
        return "/metrics";
    }

    @Override
    public CompletionStage<HttpReply> serve(HttpCall call) {
        return call.onlyReads() ? page() : completedFuture(HttpReply.readOnly());
    }

    private synchronized CompletionStage<HttpReply> page() {
        CompletableFuture<HttpReply> page = underWay;
        if (page == null) {
            page = publisher
                    .surveyed()
                    .thenApplyAsync(done -> HttpReply.of(200, CONTENT_TYPE, Exposition.of(tables)), publisher)
                    .whenComplete((reply, failure) -> forget());
            underWay = page.isDone() ? null : page;
        }
        return page;
    }

    private synchronized void forget() {
        underWay = null;
    }
}
