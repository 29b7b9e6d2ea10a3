package io.klamm.benchmarks.report;

/** One figure of one entrant in one round. */
public record Sample(String workload, Figure figure, String entrant, double value) {}
