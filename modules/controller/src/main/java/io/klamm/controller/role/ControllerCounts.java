package io.klamm.controller.role;

import io.klamm.core.metrics.Spread;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** What this broker has done while it was the controller. Any thread may call it. */
final class ControllerCounts {
    /** Of the rounds that wrote something because brokers had come, gone or changed. */
    final Spread electionNanos = new Spread();

    final Spread rebalanceNanos = new Spread();
    final LongAdder uncleanElections = new LongAdder();

    /** Any broker may write an election that an administrator asks for, so they are told from the images. */
    void look(ClusterImage image, ImageDelta delta) {
        for (TopicImage topic : delta.changedTopics()) {
            TopicImage earlier = delta.previous().topic(topic.id());
            for (PartitionImage before : earlier == null ? List.<PartitionImage>of() : earlier.partitions()) {
                PartitionImage after = topic.partition(before.index());
                if (after != null && isUnclean(before, after, image)) {
                    uncleanElections.increment();
                }
            }
        }
    }

    private static boolean isUnclean(PartitionImage before, PartitionImage after, ClusterImage image) {
        int leader = after.leader();
        if (!before.isStarted()
                || leader == PartitionImage.NO_LEADER
                || leader == before.leader()
                || after.isr().size() > 1) {
            return false;
        }
        List<Integer> candidates = before.candidates().all();
        return !candidates.contains(leader)
                || (before.candidates().doubted().contains(leader)
                        && !image.brokers().keySet().containsAll(candidates));
    }
}
