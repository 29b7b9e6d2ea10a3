package io.klamm.group.records;

import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A classic group that has settled: stable with its assignments, or empty. A rebalance under way is never stored.
 *
 * @param stateTimeMs the wall-clock time at which it settled, or {@link #NO_TIME} in records from before Kafka 2.1
 * @param leaderId null in an empty group, and in one that has just turned classic and has yet to rebalance
 * @param cause of the last rebalance; null in what Kafka wrote
 */
public record ClassicSnapshot(
        String protocolType,
        int generation,
        @Nullable String protocol,
        @Nullable String leaderId,
        long stateTimeMs,
        List<Seat> seats,
        @Nullable RebalanceCause cause) {
    public static final long NO_TIME = -1;

    public ClassicSnapshot {
        seats = List.copyOf(seats);
    }

    /** Who a member is, and how long the group waits for it. */
    public record Profile(
            String memberId,
            @Nullable String instanceId,
            String clientId,
            String clientHost,
            int rebalanceTimeoutMs,
            int sessionTimeoutMs) {}

    /** A member, with what it said for the group's protocol and what the leader gave it. */
    public record Seat(Profile profile, Bytes subscription, Bytes assignment) {}
}
