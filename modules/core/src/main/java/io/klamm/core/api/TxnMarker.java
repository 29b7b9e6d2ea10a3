package io.klamm.core.api;

/**
 * The end of a transaction, as each of its partitions stores it.
 *
 * @param newEpoch whether {@code producerEpoch} is above that of the transaction's records (KIP-890)
 */
public record TxnMarker(long producerId, short producerEpoch, boolean commit, int coordinatorEpoch, boolean newEpoch) {}
