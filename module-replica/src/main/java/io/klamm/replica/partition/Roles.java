package io.klamm.replica.partition;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.PartitionImage;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Makes a partition lead, follow or do neither, and tells the coordinators and fetchers. {@link Replicas} owns it. */
public final class Roles {
    private final LeadershipWatchers coordinators;
    private final Followers followers;

    @Inject
    public Roles(LeadershipWatchers coordinators, Followers followers) {
        this.coordinators = coordinators;
        this.followers = followers;
    }

    /** Without {@code self}, which is this broker while it is admitted, the partition has no role. */
    void take(Partition partition, PartitionImage state, @Nullable BrokerImage self) {
        boolean changed = !state.equals(partition.state());
        partition.see(state);
        Leading leading = partition.leading();
        Following following = partition.following();
        if (self == null || state.leader() == PartitionImage.NO_LEADER) {
            resign(partition);
        } else if (state.leader() != self.id()) {
            if (following == null
                    || following.leaderEpoch() != state.leaderEpoch()
                    || following.leaderId() != state.leader()) {
                resign(partition);
                followers.start(partition.follow(self, state));
            }
        } else if (leading == null || leading.leaderEpoch() != state.leaderEpoch()) {
            resign(partition);
            coordinators.elected(partition, partition.lead(self, state));
        } else if (changed) {
            leading.update(state);
        }
    }

    void resign(Partition partition) {
        Leading leading = partition.leading();
        Following following = partition.following();
        if (leading != null) {
            partition.resign();
            coordinators.resigned(partition);
        } else if (following != null) {
            partition.resign();
            followers.stop(following);
        }
    }
}
