package io.klamm.coordinator.shard;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedStage;

import io.klamm.coordinator.machine.Coordinator.Operation;
import io.klamm.coordinator.machine.StateMachine;
import io.klamm.core.api.TxnMarker;
import io.klamm.core.text.Levels;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.replica.LeaderLog;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * One partition of a coordinator, from an election to the resignation. It loads the log, serves, and loads again
 * whenever the state may have parted from the log. Any thread may open, close and submit; the rest, and the mutable
 * fields, belong to {@code thread}.
 */
final class Shard<S extends StateMachine<R>, R> {
    /** Requests that wait for the thread. As many again may wait for a commit. */
    static final int MAX_WAITING = 10_000;

    static final long WATERMARK_POLL_MS = 20;
    static final long RETRY_MS = 1000;

    private static final Logger LOG = LoggerFactory.getLogger(Shard.class);

    private final AtomicInteger queued = new AtomicInteger();
    private final Blueprint<S, R> blueprint;
    private final String name;
    private final LeaderLog log;
    private final Executor thread;
    private final RateLimitedLog failures;
    private @Nullable Loader<S, R> loader;
    private @Nullable Serving<S, R> serving;
    private boolean closed;

    Shard(Blueprint<S, R> blueprint, int partition, LeaderLog log, Executor thread) {
        this.blueprint = blueprint;
        this.name = blueprint.settings().topic().name() + "-" + partition;
        this.log = log;
        this.thread = thread;
        this.failures = new RateLimitedLog(LOG, Level.WARN, blueprint.clock());
    }

    void open() {
        hand(this::load);
    }

    void close() {
        hand(() -> {
            closed = true;
            discard(Errors.NOT_COORDINATOR);
        });
    }

    <T> CompletionStage<T> submit(Function<Errors, T> refusal, Operation<S, R, T> operation) {
        if (queued.incrementAndGet() > MAX_WAITING) {
            queued.decrementAndGet();
            return completedStage(refusal.apply(Errors.COORDINATOR_NOT_AVAILABLE));
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        boolean handed = hand(() -> {
            queued.decrementAndGet();
            if (serving != null) {
                serving.run(result, refusal, operation);
            } else {
                result.complete(refusal.apply(whyNotServing()));
            }
        });
        return handed ? result : completedStage(refusal.apply(Errors.NOT_COORDINATOR));
    }

    CompletionStage<Errors> endTransaction(TxnMarker marker) {
        return submit(
                refusal -> refusal == Errors.NOT_COORDINATOR ? Errors.NOT_LEADER_OR_FOLLOWER : refusal,
                (state, turn, reply) -> reply.send(requireNonNull(serving).endTransaction(marker)));
    }

    private Errors whyNotServing() {
        if (closed) {
            return Errors.NOT_COORDINATOR;
        }
        return loader != null ? Errors.COORDINATOR_LOAD_IN_PROGRESS : Errors.COORDINATOR_NOT_AVAILABLE;
    }

    /** False if the broker has stopped, and {@code task} will never run. */
    private boolean hand(Runnable task) {
        try {
            thread.execute(() -> {
                try {
                    task.run();
                } catch (RuntimeException | OutOfMemoryError failure) {
                    failures.log("The coordinator of {} failed, and will load it again", name, failure);
                    discard(Errors.COORDINATOR_NOT_AVAILABLE);
                    handAfter(RETRY_MS, this::load);
                }
            });
            return true;
        } catch (RejectedExecutionException stopped) {
            return false;
        }
    }

    private void handAfter(long delayMs, Runnable task) {
        if (!closed) {
            blueprint.scheduler().after(delayMs, () -> hand(task));
        }
    }

    private void load() {
        if (!closed && loader == null && serving == null) {
            loader = new Loader<>(blueprint, log);
            loadMore(loader);
        }
    }

    /** Reads one buffer at a time, so that the other shards of this thread are served meanwhile. */
    private void loadMore(Loader<S, R> current) {
        if (current != loader) {
            return;
        }
        switch (current.readMore()) {
            case MORE -> hand(() -> loadMore(current));
            case UNCOMMITTED -> handAfter(WATERMARK_POLL_MS, () -> loadMore(current));
            case DONE -> serve(current);
        }
    }

    private void serve(Loader<S, R> finished) {
        Levels.log(
                LOG,
                finished.records() == 0 ? Level.DEBUG : Level.INFO,
                "Loaded {} records of {} in {} ms",
                finished.records(),
                name,
                finished.tookMs());
        blueprint.loadTimesMs().record(finished.tookMs());
        loader = null;
        serving = new Serving<>(
                blueprint, finished.state(), finished.transactions(), log, this::hand, this::commitFailed);
        serving.begin();
    }

    /** The batch may or may not outlive this leader, so the state is rebuilt once the watermark has settled that. */
    private void commitFailed(Errors error) {
        Errors refusal = BatchWriter.forClient(error);
        if (refusal != Errors.NOT_COORDINATOR) {
            failures.log("A write to {} was not replicated ({}), so its coordinator loads it again", name, error);
        }
        discard(refusal);
        // As a task of its own: after NOT_COORDINATOR, the resignation may be in the queue already.
        hand(this::load);
    }

    private void discard(Errors refusal) {
        Loader<S, R> wasLoading = loader;
        Serving<S, R> wasServing = serving;
        loader = null;
        serving = null;
        if (wasLoading != null) {
            wasLoading.state().close();
        }
        if (wasServing != null) {
            wasServing.end(refusal);
        }
    }
}
