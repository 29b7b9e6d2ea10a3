package io.klamm.group.classic;

import io.klamm.group.records.ClassicSnapshot.Profile;
import org.apache.kafka.common.utils.Bytes;

/**
 * A member of a classic group that is about to become a consumer group.
 *
 * @param assignment the last that it was given; no bytes if there was none
 * @param joining whether it waits in JoinGroup
 */
public record Emigrant(Profile profile, Protocols protocols, Bytes assignment, boolean joining) {}
