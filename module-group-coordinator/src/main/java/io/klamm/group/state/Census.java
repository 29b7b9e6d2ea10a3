package io.klamm.group.state;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.TopicImage;
import io.klamm.replica.Backlogs;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;

/**
 * The groups that this broker coordinates, as of one moment on each shard. It is immutable.
 *
 * @param groups no more than {@link #MAX_GROUPS} of them
 * @param commits no more than {@link #MAX_COMMITS}
 */
record Census(Multiset<GroupState> states, int offsets, List<Named> groups, List<Commit> commits) {
    static final Census EMPTY = new Census(ImmutableMultiset.of(), 0, List.of(), List.of());

    private static final int MAX_GROUPS = 10_000;
    private static final int MAX_COMMITS = 20_000;

    /** A group with a longer id has no series of its own, each of which would repeat it. */
    private static final int MAX_ID_CHARS = 512;

    /** One group, for as long as this coordinator has it. */
    record Named(String id, RebalanceCount rebalances) {}

    record Commit(String groupId, Backlogs.Position position) {}

    /** Call it on the shard's thread. */
    static Census of(GroupShard shard) {
        Multiset<GroupState> states = EnumMultiset.create(GroupState.class);
        int offsets = 0;
        List<Named> groups = new ArrayList<>();
        List<Commit> commits = new ArrayList<>();
        for (Group group : shard.all()) {
            states.add(group.membership().state());
            for (String topic : group.offsets().topics()) {
                offsets += group.offsets().inTopic(topic).size();
            }
            if (group.id().length() <= MAX_ID_CHARS && groups.size() < MAX_GROUPS) {
                groups.add(new Named(group.id(), group.rebalanceCount()));
                addCommits(group, shard.image(), commits);
            }
        }
        return new Census(states, offsets, groups, commits);
    }

    private static void addCommits(Group group, ClusterImage image, List<Commit> commits) {
        for (String name : group.offsets().topics()) {
            TopicImage topic = image.topic(name);
            group.offsets().inTopic(name).forEach((index, committed) -> {
                if (topic != null
                        && committed.mayBelongTo(topic.id())
                        && committed.offset() >= 0
                        && commits.size() < MAX_COMMITS) {
                    commits.add(new Commit(
                            group.id(), new Backlogs.Position(new TopicPartition(name, index), committed.offset())));
                }
            });
        }
    }

    static Census sum(List<Census> parts) {
        return new Census(
                parts.stream().flatMap(part -> part.states().stream()).collect(ImmutableMultiset.toImmutableMultiset()),
                parts.stream().mapToInt(Census::offsets).sum(),
                parts.stream()
                        .flatMap(part -> part.groups().stream())
                        .limit(MAX_GROUPS)
                        .toList(),
                parts.stream()
                        .flatMap(part -> part.commits().stream())
                        .limit(MAX_COMMITS)
                        .toList());
    }
}
