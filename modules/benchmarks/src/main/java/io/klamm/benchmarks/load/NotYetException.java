package io.klamm.benchmarks.load;

import java.io.IOException;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** The cluster is not ready, as while a broker starts or a topic is made. Under load nobody retries it. */
final class NotYetException extends IOException {
    private static final long serialVersionUID = 1;

    NotYetException(String why) {
        super(why);
    }

    /** Throws this for an error that may pass, and an unchecked exception for any other. */
    static void requireNone(short code, ApiKeys api) throws NotYetException {
        if (code == 0) {
            return;
        }
        Errors error = Errors.forCode(code);
        String message = api.name + " got " + error;
        switch (error) {
            case UNKNOWN_TOPIC_OR_PARTITION,
                    LEADER_NOT_AVAILABLE,
                    NOT_LEADER_OR_FOLLOWER,
                    REQUEST_TIMED_OUT,
                    BROKER_NOT_AVAILABLE,
                    REPLICA_NOT_AVAILABLE,
                    COORDINATOR_LOAD_IN_PROGRESS,
                    COORDINATOR_NOT_AVAILABLE,
                    NOT_ENOUGH_REPLICAS,
                    INVALID_REPLICATION_FACTOR,
                    NOT_CONTROLLER,
                    OFFSET_NOT_AVAILABLE -> throw new NotYetException(message);
            default -> throw new IllegalStateException(message);
        }
    }
}
