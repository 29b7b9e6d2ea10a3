package io.klamm.txn.state;

import com.google.common.base.CaseFormat;

/** Where a transactional id stands, in the order of the numbers that Kafka stores. */
public enum Phase {
    EMPTY,
    ONGOING,
    PREPARE_COMMIT,
    PREPARE_ABORT,
    COMPLETE_COMMIT,
    COMPLETE_ABORT;

    /** Whether the outcome is decided, and its markers are being written. */
    public boolean isEnding() {
        return this == PREPARE_COMMIT || this == PREPARE_ABORT;
    }

    public boolean isIdle() {
        return this != ONGOING && !isEnding();
    }

    public boolean commits() {
        return this == PREPARE_COMMIT || this == COMPLETE_COMMIT;
    }

    boolean aborts() {
        return this == PREPARE_ABORT || this == COMPLETE_ABORT;
    }

    /** As clients spell it. */
    public String label() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());
    }
}
