package io.klamm.network.wire;

/** A request that cannot be answered, because it cannot be read. Its connection is closed. */
public final class MalformedRequestException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MalformedRequestException(String message) {
        super(message, null, false, false);
    }
}
