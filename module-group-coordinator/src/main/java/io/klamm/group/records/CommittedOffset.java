package io.klamm.group.records;

import org.apache.kafka.common.Uuid;

/**
 * One commit for one partition. Its times are wall-clock times.
 *
 * @param expireTimeMs {@link #NO_EXPIRY}, unless the client chose its own retention, as OffsetCommit v2 to v4 may
 * @param topicId the topic that had the name at the time; {@code ZERO_UUID} in what Kafka before 4.1 wrote
 */
public record CommittedOffset(
        long offset, int leaderEpoch, String metadata, long commitTimeMs, long expireTimeMs, Uuid topicId) {
    public static final int NO_LEADER_EPOCH = -1;
    public static final long NO_EXPIRY = -1;

    /** Whether this may be a commit for the topic {@code id}, rather than for a namesake. */
    public boolean mayBelongTo(Uuid id) {
        return topicId.equals(id) || topicId.equals(Uuid.ZERO_UUID);
    }
}
