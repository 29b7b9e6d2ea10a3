package io.klamm.metrics.series;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.core.metrics.Catalog;
import io.klamm.core.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One question, of which one asking at a time is under way. Its monitor guards that. It waits in real time. */
final class Poll<V> implements Catalog.Survey<V> {
    private static final Logger LOG = LoggerFactory.getLogger(Poll.class);
    private static final long FRESH_MS = 2_000;

    private final Supplier<CompletionStage<V>> question;
    private volatile V last;
    private volatile long staleAtMs = Long.MIN_VALUE;
    private CompletableFuture<?> underWay = completedFuture(null);

    Poll(V untilKnown, Supplier<CompletionStage<V>> question) {
        last = untilKnown;
        this.question = question;
    }

    /** The result does not fail. */
    synchronized CompletableFuture<?> ask() {
        if (underWay.isDone()) {
            underWay = completedFuture(question).thenCompose(Supplier::get).handle((answer, failure) -> {
                if (failure == null) {
                    last = answer;
                } else {
                    LOG.debug("Some metrics keep their last values", failure);
                }
                staleAtMs = Clock.SYSTEM.elapsedMs() + FRESH_MS;
                return this;
            });
        }
        return underWay;
    }

    @Override
    public V last() {
        return last;
    }

    @Override
    public V current() {
        if (Clock.SYSTEM.elapsedMs() >= staleAtMs) {
            try {
                Uninterruptibles.getUninterruptibly(ask(), Tables.SURVEY_MS, MILLISECONDS);
            } catch (ExecutionException | TimeoutException late) {
                giveUp();
            }
        }
        return last;
    }

    /** The last answer will do for a while, so that the gauges which share it do not wait in turn. */
    void giveUp() {
        staleAtMs = Clock.SYSTEM.elapsedMs() + FRESH_MS;
    }
}
