package io.klamm.config.key;

/** Whether a broker key can change without a restart, and for which brokers at once. */
public enum UpdateMode {
    READ_ONLY,
    PER_BROKER,
    /** For one broker, or as the default of all. */
    CLUSTER_WIDE
}
