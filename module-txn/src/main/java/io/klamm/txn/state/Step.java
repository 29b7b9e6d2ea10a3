package io.klamm.txn.state;

import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * What the rules make of a request.
 *
 * @param producer for the reply, where that names one
 * @param next what must be stored first, if anything
 */
public record Step(
        Errors error, Producer producer, @Nullable Txn next) {
    public static Step refused(Errors error) {
        return new Step(error, Producer.NONE, null);
    }

    static Step unchanged(Producer producer) {
        return new Step(Errors.NONE, producer, null);
    }

    static Step to(Txn next) {
        return new Step(Errors.NONE, next.successor(), next);
    }
}
