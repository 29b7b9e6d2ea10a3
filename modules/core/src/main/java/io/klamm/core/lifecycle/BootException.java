package io.klamm.core.lifecycle;

/** Stops a boot. The operator sees the message and no stack trace, so it is one sentence that names the cause. */
public final class BootException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BootException(String message) {
        super(message);
    }

    public BootException(String message, Throwable cause) {
        super(message, cause);
    }
}
