package io.klamm.config.value;

/** Says why a text is no value of a key. The message is a clause such as "it must be at least 1". */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadValueException(String cause) {
        super(cause, null, false, false);
    }
}
