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
 */
record HostedTopic(TopicImage image, TopicConfig config, List<@Nullable Partition> byIndex) {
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
