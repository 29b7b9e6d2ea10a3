package io.klamm.log.batch;

/** Ends work that an event loop began and that turns out too long for it. Nothing has been changed. */
public final class HeavyWorkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    HeavyWorkException() {
        super(null, null, false, false);
    }
}
