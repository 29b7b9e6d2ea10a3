package io.klamm.metadata.session;

/** ZooKeeper gave no answer in time, or refused. A write that ends this way may or may not have happened. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StoreException(String message) {
        super(message);
    }

    public StoreException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Keeps the thread's interrupt, which means that the broker is stopping. */
    public static StoreException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new StoreException("The broker is stopping", cause);
    }
}
