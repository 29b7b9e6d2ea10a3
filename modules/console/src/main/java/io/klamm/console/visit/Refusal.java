package io.klamm.console.visit;

import io.klamm.doctor.wire.Unanswered;

/** Ends a request with an HTTP status. Its message is a sentence for the page. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public Refusal(int status, String sentence) {
        super(sentence, null, false, false);
        this.status = status;
    }

    public static Refusal of(Unanswered failure) {
        int status = switch (failure.kind()) {
            case LOGIN_REFUSED -> 401;
            case DENIED -> 403;
            case MISSING -> 404;
            case UNREACHABLE, FAILED -> 502;
        };
        return new Refusal(status, failure.sentence());
    }

    public int status() {
        return status;
    }
}
