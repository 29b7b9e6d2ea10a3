package io.klamm.broker.wiring;

import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Lifecycle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Settles the race between one boot, its owner's stop and a fatal error, each on a thread of its own. Its monitor
 * guards it, and is never held while a service starts or stops.
 */
final class Supervisor implements FatalErrors {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private @Nullable Thread bootThread;
    private @Nullable Lifecycle serving;
    private @Nullable RuntimeException failure;
    private boolean stopping;

    /** Returns if the broker serves. If it throws, all that had started has stopped. */
    void boot(Lifecycle lifecycle) {
        beginBoot();
        RuntimeException bootFailure = null;
        try {
            lifecycle.start();
        } catch (RuntimeException thrown) {
            bootFailure = thrown;
        }
        RuntimeException refusal = endBoot(lifecycle, bootFailure);
        if (refusal != null) {
            finish(lifecycle);
            throw refusal;
        }
    }

    private synchronized void beginBoot() {
        if (stopping) {
            throw stoppedEarly();
        }
        bootThread = Thread.currentThread();
    }

    /** Returns why the broker must not serve, if there is a reason. */
    private synchronized @Nullable RuntimeException endBoot(
            Lifecycle lifecycle, @Nullable RuntimeException bootFailure) {
        bootThread = null;
        if (stopping) {
            // The interrupt came from stop(): it is not the caller's to see, and what it broke is not the cause.
            Thread.interrupted();
            return failure == null ? stoppedEarly() : failure;
        }
        if (bootFailure == null) {
            serving = lifecycle;
        } else {
            stopping = true;
            failure = bootFailure;
        }
        return bootFailure;
    }

    /** Cuts a boot short. Whoever calls it, and however often, it returns once the broker has stopped. */
    void stop() {
        Lifecycle toStop = beginStop();
        if (toStop != null) {
            finish(toStop);
        }
        stopped.exceptionally(reportedByStopped -> null).join();
    }

    /** Returns the life cycle to the one caller that has to stop it. A boot that is under way stops its own. */
    private synchronized @Nullable Lifecycle beginStop() {
        if (stopping) {
            return null;
        }
        stopping = true;
        if (bootThread != null) {
            bootThread.interrupt();
        } else if (serving == null) {
            stopped.complete(null);
        }
        return serving;
    }

    private void finish(Lifecycle lifecycle) {
        try {
            lifecycle.stop();
        } finally {
            RuntimeException cause = failure();
            if (cause == null) {
                stopped.complete(null);
            } else {
                stopped.completeExceptionally(cause);
            }
        }
    }

    private synchronized @Nullable RuntimeException failure() {
        return failure;
    }

    @Override
    public synchronized void report(String message, Throwable cause) {
        LOG.error("The broker cannot go on: {}", message, cause);
        if (failure == null) {
            failure = serving == null ? new BootException(message, cause) : new IllegalStateException(message, cause);
            Lifecycle toStop = beginStop();
            if (toStop != null) {
                // The reporting thread belongs to a service, whose stop would wait for it.
                Thread stopper = new Thread(() -> finish(toStop), "klamm-fatal-stop");
                stopper.setDaemon(false);
                stopper.start();
            }
        }
    }

    CompletionStage<Void> stopped() {
        return stopped.minimalCompletionStage();
    }

    private static BootException stoppedEarly() {
        return new BootException("The broker was stopped before it had started.");
    }
}
