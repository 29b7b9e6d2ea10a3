package io.klamm.group.classic;

import io.klamm.group.records.ClassicSnapshot.Profile;
import org.jspecify.annotations.Nullable;

/**
 * A JoinGroup of any version that has passed the checks which need no state.
 *
 * @param profile with the id that the sender gave, or with a new one that is its own if it is let in
 * @param isNew whether the sender gave no member id
 * @param mustConfirmId whether a new member understands {@code MEMBER_ID_REQUIRED} (KIP-394)
 * @param canSkipAssignment whether a leader can be told to keep the assignment as it is (KIP-814)
 * @param reason the client's own words for why it joins (KIP-800)
 */
public record JoinRequest(
        Profile profile,
        boolean isNew,
        String protocolType,
        Protocols protocols,
        boolean mustConfirmId,
        boolean canSkipAssignment,
        @Nullable String reason) {

    /** Refuses with the id that was sent, since a client keeps whichever it gets back. */
    public String sentId() {
        return isNew ? "" : profile.memberId();
    }
}
