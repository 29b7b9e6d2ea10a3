package io.klamm.group.state;

import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;

/**
 * Which topics there are, and how many partitions each has. It is the same object for as long as those stay the same,
 * so that a heartbeat learns from one comparison that its group's assignment stands. Any thread may read it.
 */
public final class TopicCatalog {
    private volatile ClusterImage image = ClusterImage.EMPTY;

    @Inject
    public TopicCatalog() {}

    /** Its leaders, replicas and settings may be out of date. */
    public ClusterImage current() {
        return image;
    }

    /** One thread at a time calls it. */
    public void follow(ClusterImage next, ImageDelta delta) {
        if (!delta.removedTopics().isEmpty() || delta.changedTopics().stream().anyMatch(this::isNewOrResized)) {
            image = next;
        }
    }

    private boolean isNewOrResized(TopicImage topic) {
        TopicImage known = image.topic(topic.id());
        return known == null || known.partitions().size() != topic.partitions().size();
    }
}
