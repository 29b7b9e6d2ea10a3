package io.klamm.replica.partition;

import io.klamm.config.TopicConfig;
import io.klamm.metadata.TopicImage;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A topic, with those of its partitions that have a replica here.
 *
 * @param byIndex null where the replicas are all elsewhere; it is not changed once the topic is published
 * @param replicated whether any partition has more than one replica
 */
record HostedTopic(TopicImage image, TopicConfig config, List<@Nullable Partition> byIndex, boolean replicated) {
    HostedTopic(TopicImage image, TopicConfig config, List<@Nullable Partition> byIndex) {
        this(
                image,
                config,
                byIndex,
                image.partitions().stream().anyMatch(state -> state.replicas().size() > 1));
    }

    @Nullable
    Partition partition(int index) {
        return index >= 0 && index < byIndex.size() ? byIndex.get(index) : null;
    }

    void forEach(Consumer<Partition> action) {
        for (Partition partition : byIndex) {
            if (partition != null) {
                action.accept(partition);
            }
        }
    }
}
