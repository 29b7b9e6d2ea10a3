package io.klamm.coordinator.shard;

import io.klamm.metadata.ClusterLayout;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;

/** Maps a key to the partition of an internal topic that holds its records. Any thread may call it. */
final class KeyPlacement {
    private final ClusterLayout layout;

    @Inject
    KeyPlacement(ClusterLayout layout) {
        this.layout = layout;
    }

    int partitionOf(String key, TopicImage topic) {
        int hash = key.hashCode();
        // The mask also gives 0 for the one int that has no absolute value, as Kafka does.
        return ((layout.masksKeyHashes() || hash >= 0 ? hash : -hash) & Integer.MAX_VALUE)
                % topic.partitions().size();
    }
}
