package io.klamm.log;

/**
 * What a log remembers of a producer.
 *
 * @param transactionFirstOffset -1 unless it has a transaction open here
 */
public record ActiveProducer(
        long id, short epoch, int lastSequence, long lastSeenMs, int coordinatorEpoch, long transactionFirstOffset) {}
