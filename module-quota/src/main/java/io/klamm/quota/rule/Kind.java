package io.klamm.quota.rule;

import java.util.Optional;

/** What a quota limits. */
public enum Kind {
    PRODUCE("producer_byte_rate"),
    FETCH("consumer_byte_rate"),
    THREAD_TIME("request_percentage"),
    MUTATIONS("controller_mutation_rate"),
    CONNECTIONS("connection_creation_rate");

    private final String key;

    Kind(String key) {
        this.key = key;
    }

    public String key() {
        return key;
    }

    /** The value as a znode holds it, where Kafka would read it back; nothing if it is not allowed. */
    public Optional<String> textOf(double value) {
        if (!Double.isFinite(value) || value < 0 || (value == 0 && this != CONNECTIONS)) {
            return Optional.empty();
        }
        if (isFractional()) {
            return Optional.of(Double.toString(value));
        }
        double max = this == CONNECTIONS ? Integer.MAX_VALUE : (double) Long.MAX_VALUE;
        return value == Math.rint(value) && value <= max ? Optional.of(Long.toString((long) value)) : Optional.empty();
    }

    /** What {@link #textOf} allows, in words. */
    public String range() {
        if (this == CONNECTIONS) {
            return "a whole number from 0 to " + Integer.MAX_VALUE;
        }
        return isFractional() ? "a number above 0" : "a whole number from 1 to " + Long.MAX_VALUE;
    }

    private boolean isFractional() {
        return this == THREAD_TIME || this == MUTATIONS;
    }
}
