package io.klamm.core.lifecycle;

/** Where a subsystem reports that the broker cannot go on. The broker module provides it. */
public interface FatalErrors {
    /** Returns at once; another thread stops the broker. The JVM is never exited from here. */
    void report(String message, Throwable cause);
}
