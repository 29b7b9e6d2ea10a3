package io.klamm.group.assignor;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.klamm.metadata.PartitionId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.common.internals.Topic;

/**
 * Cuts each topic into one run of partitions for each subscriber. Topics of equal size and with the same subscribers are
 * cut alike, so that a member can join them by key.
 */
final class RangeAssignor implements Assignor {
    /** By instance id where there is one, so that a static member has the same runs after a restart. */
    private static final Comparator<Candidate> ORDER = comparing((Candidate member) -> member.instanceId() == null)
            .thenComparing(member -> requireNonNullElse(member.instanceId(), member.memberId()));

    @Override
    public List<Set<PartitionId>> assign(List<Candidate> members) {
        List<Set<PartitionId>> targets = new ArrayList<>();
        members.forEach(member -> targets.add(new HashSet<>()));
        Map<Topic, List<Set<PartitionId>>> subscribers = new HashMap<>();
        for (int member : IntStream.range(0, members.size())
                .boxed()
                .sorted(comparing(members::get, ORDER))
                .toList()) {
            for (Topic topic : members.get(member).topics()) {
                subscribers.computeIfAbsent(topic, first -> new ArrayList<>()).add(targets.get(member));
            }
        }
        subscribers.forEach(RangeAssignor::cut);
        return targets;
    }

    private static void cut(Topic topic, List<Set<PartitionId>> targets) {
        int next = 0;
        for (int i = 0; i < targets.size(); i++) {
            int end = next + topic.partitions() / targets.size() + (i < topic.partitions() % targets.size() ? 1 : 0);
            for (; next < end; next++) {
                targets.get(i).add(new PartitionId(topic.id(), next));
            }
        }
    }
}
