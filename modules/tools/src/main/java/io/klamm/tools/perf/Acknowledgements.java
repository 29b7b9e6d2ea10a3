package io.klamm.tools.perf;

import io.klamm.tools.frame.ToolException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.jspecify.annotations.Nullable;

/** Hears the outcome of each record of a producer's test, on the client's thread. Its monitor guards the figures. */
final class Acknowledgements {
    private final long reportingIntervalMs;
    private final Consumer<String> progress;
    private final ProducerStats total = new ProducerStats();
    private ProducerStats recent = new ProducerStats();
    private @Nullable ProducerStats steady;
    private final AtomicReference<@Nullable Exception> firstFailure = new AtomicReference<>();

    Acknowledgements(long reportingIntervalMs, Consumer<String> progress) {
        this.reportingIntervalMs = reportingIntervalMs;
        this.progress = progress;
    }

    /** Records that are sent from now on also count for the steady state. */
    synchronized void endWarmUp() {
        steady = new ProducerStats();
        progress.accept("In steady state.");
    }

    /** For a record that is sent now. */
    Callback callback(int sizeBytes, boolean warm) {
        long sentNanos = System.nanoTime();
        return (stored, failure) -> hear(sentNanos, sizeBytes, warm, failure);
    }

    private synchronized void hear(long sentNanos, int sizeBytes, boolean warm, @Nullable Exception failure) {
        if (failure != null) {
            firstFailure.compareAndSet(null, failure);
            return;
        }
        long nowNanos = System.nanoTime();
        int latencyMs = (int) TimeUnit.NANOSECONDS.toMillis(nowNanos - sentNanos);
        total.add(latencyMs, sizeBytes);
        recent.add(latencyMs, sizeBytes);
        if (warm && steady != null) {
            steady.add(latencyMs, sizeBytes);
        }
        if (recent.ageMs(nowNanos) >= reportingIntervalMs) {
            progress.accept(recent.summary().asProgress());
            recent = new ProducerStats();
        }
    }

    /** Figures that leave lost records out would flatter the cluster. */
    void failIfAnyWasLost() {
        Exception failure = firstFailure.get();
        if (failure != null) {
            throw new ToolException("A record was not stored", failure);
        }
    }

    synchronized ProducerStats.Summary total() {
        return total.summary();
    }

    synchronized Optional<ProducerStats.Summary> steadyState() {
        return Optional.ofNullable(steady).map(ProducerStats::summary);
    }
}
