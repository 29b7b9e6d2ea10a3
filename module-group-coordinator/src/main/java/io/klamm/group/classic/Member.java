package io.klamm.group.classic;

import static java.util.Objects.requireNonNullElse;

import io.klamm.coordinator.machine.Reply;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.state.MemoryBudget;
import io.klamm.group.state.RebalanceLog;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** One member of a classic group. The shard's thread owns it, and only the {@link Roster} changes what it counts. */
final class Member {
    static final Bytes NO_ASSIGNMENT = Bytes.wrap(new byte[0]);

    private static final int OVERHEAD_BYTES = 500;

    Profile profile;
    Protocols protocols;
    Bytes assignment = NO_ASSIGNMENT;

    @Nullable
    Reply<JoinResult> parkedJoin;

    @Nullable
    Reply<SyncResult> parkedSync;

    /** It was told of this generation, and has not asked for its assignment yet. */
    boolean owesSync;

    long sessionEndMs;

    Member(Profile profile, Protocols protocols) {
        this.profile = profile;
        this.protocols = protocols;
    }

    String id() {
        return profile.memberId();
    }

    boolean isStatic() {
        return profile.instanceId() != null;
    }

    /** A parked member sends no heartbeats, since its connection is taken; the rebalance's deadline bounds the wait. */
    boolean isParked() {
        return parkedJoin != null || parkedSync != null;
    }

    /** Does nothing unless a SyncGroup is parked. */
    void answerSync(SyncResult result) {
        if (parkedSync != null) {
            parkedSync.send(result);
            parkedSync = null;
        }
    }

    long sizeBytes() {
        return sizeBytes(profile, protocols) + assignment.get().length;
    }

    static long sizeBytes(Profile profile, Protocols protocols) {
        return OVERHEAD_BYTES
                + MemoryBudget.sizeOf(profile.memberId())
                + MemoryBudget.sizeOf(requireNonNullElse(profile.instanceId(), ""))
                + MemoryBudget.sizeOf(profile.clientId())
                + protocols.sizeBytes();
    }

    /** As a log line names it. */
    String label() {
        return RebalanceLog.label(id(), profile.clientHost());
    }
}
