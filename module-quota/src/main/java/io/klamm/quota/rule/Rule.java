package io.klamm.quota.rule;

/** The quota that holds for a client, and whom it is set for. */
public record Rule(Entity entity, double value) {}
