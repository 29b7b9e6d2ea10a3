package io.klamm.replica.partition;

import io.klamm.metadata.BrokerImage;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.protocol.Errors;

/** Where a client that has come to the wrong broker should go (KIP-951). */
public record NewLeader(BrokerImage broker, int leaderEpoch, Endpoint endpoint) {
    /** Whether {@code errorCode} sends a client in search of the leader. */
    public static boolean helpsWith(short errorCode) {
        return errorCode == Errors.NOT_LEADER_OR_FOLLOWER.code() || errorCode == Errors.FENCED_LEADER_EPOCH.code();
    }
}
