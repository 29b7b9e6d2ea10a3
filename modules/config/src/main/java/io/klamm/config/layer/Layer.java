package io.klamm.config.layer;

/** The places that a value can come from, the weakest first. */
public enum Layer {
    FILE,
    ENVIRONMENT,
    COMMAND_LINE,
    CLUSTER_DEFAULT,
    PER_BROKER
}
