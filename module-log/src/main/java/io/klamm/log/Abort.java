package io.klamm.log;

/**
 * An aborted transaction.
 *
 * @param stableOffset every transaction that began below it had ended with this one
 */
public record Abort(long producerId, long firstOffset, long markerOffset, long stableOffset) {}
