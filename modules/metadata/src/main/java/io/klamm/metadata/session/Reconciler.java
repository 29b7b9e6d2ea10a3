package io.klamm.metadata.session;

import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread that runs one step whenever it is woken; wake-ups that pile up count as one. A step that returns false or
 * meets a {@link StoreException} is run again after a growing pause. Any other exception stops the broker.
 */
public final class Reconciler {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
    private static final long FIRST_PAUSE_MS = 10;
    private static final long LONGEST_PAUSE_MS = 5_000;

    private final BooleanSupplier step;
    private final FatalErrors fatalErrors;
    private final Thread thread;
    private final Semaphore wakeUps = new Semaphore(1);
    private volatile boolean stopping;

    public Reconciler(String threadName, BooleanSupplier step, FatalErrors fatalErrors) {
        this.step = step;
        this.fatalErrors = fatalErrors;
        thread = new Thread(this::run, threadName);
        thread.setDaemon(true);
    }

    /** Runs the step a first time. */
    public void start() {
        thread.start();
    }

    public void wake() {
        if (wakeUps.availablePermits() == 0) {
            wakeUps.release();
        }
    }

    /** Waits for a running step to finish. */
    public void stop() throws InterruptedException {
        stopping = true;
        wakeUps.release();
        thread.join();
    }

    /** Cuts a running step short, which would close any file channel that it is using. */
    public void interruptAndStop() throws InterruptedException {
        stopping = true;
        thread.interrupt();
        stop();
    }

    private void run() {
        try {
            long pauseMs = 0;
            while (true) {
                boolean woken = wakeUps.tryAcquire(pauseMs == 0 ? Long.MAX_VALUE : pauseMs, TimeUnit.MILLISECONDS);
                wakeUps.drainPermits();
                if (stopping) {
                    return;
                }
                long longerMs = Math.min(LONGEST_PAUSE_MS, Math.max(FIRST_PAUSE_MS, woken ? pauseMs : 2 * pauseMs));
                pauseMs = settle(pauseMs) ? 0 : longerMs;
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            if (!stopping) {
                String message = e instanceof BootException ? e.getMessage() : null;
                fatalErrors.report(message != null ? message : "The thread " + thread.getName() + " has failed.", e);
            }
        }
    }

    private boolean settle(long pausedMs) {
        try {
            return step.getAsBoolean();
        } catch (StoreException e) {
            // A lost connection is logged where it is noticed, and most other failures pass at the next try.
            if (pausedMs == LONGEST_PAUSE_MS && !stopping) {
                LOG.warn("{}; trying again", e.getMessage());
            }
            return false;
        }
    }
}
