package io.klamm.config.source;

import io.klamm.config.layer.Findings;

/** A file cannot be read any further. The message never repeats a value. */
final class SourceException extends Exception {
    private static final long serialVersionUID = 1;

    private final String place;

    SourceException(String place, String message) {
        super(message, null, false, false);
        this.place = place;
    }

    void reportTo(Findings findings) {
        findings.error(place, String.valueOf(getMessage()));
    }
}
