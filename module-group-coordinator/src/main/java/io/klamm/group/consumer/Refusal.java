package io.klamm.group.consumer;

import org.apache.kafka.common.protocol.Errors;

/** Why a request is turned down. The message goes to clients whose replies have room for one. */
record Refusal(Errors error, String message) {
    static Refusal of(Errors error) {
        return new Refusal(error, error.message());
    }
}
