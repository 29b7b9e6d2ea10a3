package io.klamm.replica.partition;

import io.klamm.core.time.IoThreads;
import io.klamm.log.Log;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The steps of one request that may block. They run one after the other, each on a thread of its log's dir. */
public final class DiskWork {
    private record Step(Log log, Runnable work) {}

    private final IoThreads ioThreads;
    private final Queue<Step> steps = new ArrayDeque<>();

    public DiskWork(IoThreads ioThreads) {
        this.ioThreads = ioThreads;
    }

    public void add(Log log, Runnable work) {
        steps.add(new Step(log, work));
    }

    /** Runs the steps, which fill in {@code reply}. Without any, the result is complete at once. */
    public <R> CompletionStage<R> thenAnswer(R reply) {
        CompletableFuture<R> result = new CompletableFuture<>();
        runNext(result, reply);
        return result;
    }

    private <R> void runNext(CompletableFuture<R> result, R reply) {
        Step step = steps.poll();
        if (step == null) {
            result.complete(reply);
            return;
        }
        ioThreads.execute(step.log().dir(), () -> {
            try {
                step.work().run();
                runNext(result, reply);
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        });
    }
}
