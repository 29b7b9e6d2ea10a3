package io.klamm.config;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.List;
import java.util.Set;

/** The replicas of one topic that a replication throttle covers. */
public record ThrottledReplicas(boolean all, Set<Replica> listed) {
    /** One entry of the list. */
    public record Replica(int partition, int brokerId) {}

    static ThrottledReplicas from(List<String> items) {
        if (items.contains("*")) {
            return new ThrottledReplicas(true, Set.of());
        }
        return new ThrottledReplicas(
                false,
                items.stream()
                        .map(item -> item.split(":", 2))
                        .map(parts -> new Replica(Integer.parseInt(parts[0]), Integer.parseInt(parts[1])))
                        .collect(toUnmodifiableSet()));
    }

    public boolean covers(int partition, int brokerId) {
        return all || (!listed.isEmpty() && listed.contains(new Replica(partition, brokerId)));
    }
}
