package io.klamm.log;

/** Who wrote the bytes, which decides the formats that are accepted. */
public enum AppendOrigin {
    /** Produce v0 to v2: message sets of magic 0 and 1. */
    MESSAGE_SET_CLIENT,
    /** Produce v3 to v6: one batch of magic 2, in any codec but zstd. */
    PRE_ZSTD_CLIENT,
    /** Produce v7 and later: one batch of magic 2. */
    CLIENT,
    /** This broker's group or transaction coordinator: one batch of magic 2, on the heap, whose sequence is not checked. */
    COORDINATOR
}
