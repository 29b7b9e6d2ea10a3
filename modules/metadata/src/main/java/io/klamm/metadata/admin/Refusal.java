package io.klamm.metadata.admin;

import com.google.common.base.Ascii;
import org.apache.kafka.common.protocol.Errors;

/** Why one item of an admin request is not carried out. Clients provoke it at will, so it has no stack trace. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_MESSAGE_CHARS = 4_000;

    private final Errors error;

    public Refusal(Errors error, String message) {
        super(Ascii.truncate(message, MAX_MESSAGE_CHARS, "..."), null, false, false);
        this.error = error;
    }

    /** With the protocol's own words for it. */
    public static Refusal of(Errors error) {
        return new Refusal(error, error.message());
    }

    public Errors error() {
        return error;
    }
}
