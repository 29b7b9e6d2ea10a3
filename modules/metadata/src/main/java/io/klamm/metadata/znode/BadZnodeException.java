package io.klamm.metadata.znode;

/** A znode's data or name is not in its format. The message never quotes a value, which may be a secret. */
public final class BadZnodeException extends Exception {
    private static final long serialVersionUID = 1;

    public BadZnodeException(String message) {
        super(message, null, false, false);
    }
}
