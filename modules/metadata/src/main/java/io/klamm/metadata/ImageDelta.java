package io.klamm.metadata;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What differs from the image before. For brokers and their settings, compare with {@code previous}.
 *
 * @param changedTopics those that are new or differ, as they are now; all of them if {@link ClusterImage#admitted}
 *     changed
 * @param removedTopics those whose id is gone, as they last were. One may have a namesake in {@code changedTopics}, so
 *     handle these first.
 */
public record ImageDelta(ClusterImage previous, List<TopicImage> changedTopics, List<TopicImage> removedTopics) {
    public ImageDelta {
        changedTopics = List.copyOf(changedTopics);
        removedTopics = List.copyOf(removedTopics);
    }

    /** Compares every topic. */
    public static ImageDelta between(ClusterImage previous, ClusterImage next) {
        Set<String> names = new HashSet<>();
        previous.topics().forEach(topic -> names.add(topic.name()));
        next.topics().forEach(topic -> names.add(topic.name()));
        return between(previous, next, names);
    }

    /** Compares only the topics in {@code names}, since the caller knows that no other differs. */
    public static ImageDelta between(ClusterImage previous, ClusterImage next, Collection<String> names) {
        List<TopicImage> changed = new ArrayList<>();
        List<TopicImage> removed = new ArrayList<>();
        for (String name : names) {
            TopicImage before = previous.topic(name);
            TopicImage after = next.topic(name);
            if (before != null && (after == null || !after.id().equals(before.id()))) {
                removed.add(before);
            }
            if (after != null && !after.equals(before)) {
                changed.add(after);
            }
        }
        boolean admissionChanged = previous.admitted() != next.admitted();
        return new ImageDelta(previous, admissionChanged ? List.copyOf(next.topics()) : changed, removed);
    }
}
