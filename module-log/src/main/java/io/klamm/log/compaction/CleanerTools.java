package io.klamm.log.compaction;

/**
 * What one cleaning may use.
 *
 * @param mapBytes for the map of keys
 * @param maxSpillFiles into how many files the keys may be dealt if they do not fit the map
 * @param bufferBytes for reading, and as much again for writing
 */
public record CleanerTools(long mapBytes, double loadFactor, int maxSpillFiles, int bufferBytes, Throttle throttle) {}
