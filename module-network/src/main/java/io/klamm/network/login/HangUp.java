package io.klamm.network.login;

/** A handler's result where the client must get no reply, and its connection is closed. It is no bug. */
public final class HangUp extends RuntimeException {
    private static final long serialVersionUID = 1;

    HangUp(String reason) {
        super(reason, null, false, false);
    }
}
