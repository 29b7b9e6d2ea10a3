package io.klamm.group.assignor;

import io.klamm.metadata.PartitionId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Shares partitions out among the members of a consumer group. It keeps no state. */
public interface Assignor {
    Map<String, Assignor> BY_NAME = Map.of("uniform", new UniformAssignor(), "range", new RangeAssignor());

    /**
     * Gives each partition of each topic that is subscribed to one of its subscribers. The result has a set for each of
     * {@code members}, in their order, and is the same for the same arguments.
     */
    List<Set<PartitionId>> assign(List<Candidate> members);

    /** A topic that exists. */
    record Topic(Uuid id, int partitions) {}

    /**
     * A member.
     *
     * @param previous its last target, which may have partitions that are gone, unwanted or in another's target too
     */
    record Candidate(String memberId, @Nullable String instanceId, Set<Topic> topics, Set<PartitionId> previous) {}
}
