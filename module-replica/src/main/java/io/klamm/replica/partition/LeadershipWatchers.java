package io.klamm.replica.partition;

import io.klamm.replica.Leaderships;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Passes elections and resignations on to the coordinator of the partition's topic, if it has one. */
public final class LeadershipWatchers implements Leaderships {
    private final Map<String, Leaderships.Listener> byTopic = new ConcurrentHashMap<>();

    @Inject
    public LeadershipWatchers() {}

    @Override
    public void watch(String topic, Leaderships.Listener listener) {
        if (byTopic.putIfAbsent(topic, listener) != null) {
            throw new IllegalStateException("Topic " + topic + " has a coordinator already");
        }
    }

    Leaderships.@Nullable Listener of(String topic) {
        return byTopic.get(topic);
    }

    void elected(Partition partition, Leading leading) {
        Leaderships.Listener listener = byTopic.get(partition.id().topic());
        if (listener != null) {
            listener.elected(partition.id().partition(), new EpochLog(partition, leading));
        }
    }

    void resigned(Partition partition) {
        Leaderships.Listener listener = byTopic.get(partition.id().topic());
        if (listener != null) {
            listener.resigned(partition.id().partition());
        }
    }
}
