package io.klamm.log.compaction;

/**
 * What one cleaning may use.
 *
 * @param mapBytes for the map of keys
 * @param bufferBytes for reading, and as much again for writing
 */
public record CleanerTools(long mapBytes, double loadFactor, int bufferBytes, Throttle throttle) {}
