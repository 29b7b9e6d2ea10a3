package io.klamm.doctor.wire;

import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.protocol.Errors;

/** A question that a broker did not answer, or refused. The message is a clause that says why. */
public final class Unanswered extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What stood in the way. */
    public enum Kind {
        UNREACHABLE,
        LOGIN_REFUSED,
        DENIED,
        MISSING,
        FAILED
    }

    private final Kind kind;

    public Unanswered(Kind kind, String why) {
        super(why, null, false, false);
        this.kind = kind;
    }

    /** Throws unless {@code errorCode} is that of no error. {@code what} is the thing that was asked about. */
    public static void check(short errorCode, String what) {
        if (errorCode != Errors.NONE.code()) {
            throw of(errorCode, what);
        }
    }

    public static Unanswered of(short errorCode, String what) {
        Errors error = Errors.forCode(errorCode);
        if (error.exception() instanceof AuthorizationException) {
            return new Unanswered(Kind.DENIED, "this user may not see " + what);
        }
        return error == Errors.UNKNOWN_TOPIC_OR_PARTITION || error == Errors.GROUP_ID_NOT_FOUND
                ? new Unanswered(Kind.MISSING, what + " does not exist")
                : new Unanswered(Kind.FAILED, "asking for " + what + " gave " + error);
    }

    public Kind kind() {
        return kind;
    }

    public String why() {
        return String.valueOf(getMessage());
    }

    public String sentence() {
        return Character.toUpperCase(why().charAt(0)) + why().substring(1) + ".";
    }
}
