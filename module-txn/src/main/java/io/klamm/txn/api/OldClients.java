package io.klamm.txn.api;

import org.apache.kafka.common.protocol.Errors;

/** Puts errors in the words of clients that do not know the newer ones. */
final class OldClients {
    private OldClients() {}

    static short code(Errors error, short version, int firstWithProducerFenced) {
        return (error == Errors.PRODUCER_FENCED && version < firstWithProducerFenced
                        ? Errors.INVALID_PRODUCER_EPOCH
                        : error)
                .code();
    }
}
