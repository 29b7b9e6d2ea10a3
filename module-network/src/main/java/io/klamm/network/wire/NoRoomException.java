package io.klamm.network.wire;

/** A request is large, and there is no memory to decode it now. Its frame can be read again later. */
public final class NoRoomException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NoRoomException() {
        super(null, null, false, false);
    }
}
