package io.klamm.tools.cluster;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;

/** A cluster's topics and brokers, by either way of connecting. */
public interface Topics {
    /** Stands for the broker's default, as a number of partitions or replicas. */
    int DEFAULT = -1;

    /** A topic to create. With an {@code assignment} that is not empty, both counts are {@link #DEFAULT}. */
    record Spec(
            String name,
            int partitions,
            int replicationFactor,
            List<List<Integer>> assignment,
            Map<String, String> config) {}

    /** Internal topics too. */
    NavigableSet<String> names() throws Exception;

    /** Those whose deletion is asked for, and not yet done. */
    Set<String> markedForDeletion() throws Exception;

    /** By name. All must exist. */
    List<TopicState> describe(Collection<String> names) throws Exception;

    /** The rack of each live broker, which is empty for one without. */
    NavigableMap<Integer, String> brokers() throws Exception;

    void create(Spec topic) throws Exception;

    /** {@code added} has the brokers of each new partition, or is empty to have them chosen. */
    void grow(String name, int partitions, List<List<Integer>> added) throws Exception;

    void delete(Collection<String> names) throws Exception;
}
