package io.klamm.tools.frame;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Lets a command end in good order on Ctrl-C or SIGTERM, which would otherwise halt it where it stands. */
public final class OnSignal implements AutoCloseable {
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    /** A signal runs {@code windUp} on another thread, and then gives the command {@code patience} to close this. */
    public OnSignal(Runnable windUp, Duration patience) {
        hook = new Thread(
                () -> {
                    windUp.run();
                    boolean unused = Uninterruptibles.awaitUninterruptibly(closed, patience);
                },
                "klamm-signal");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException signalled) {
            // The hook runs, and has just been told that it may end.
        }
    }
}
