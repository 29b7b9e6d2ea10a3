package io.klamm.group.state;

import io.klamm.coordinator.machine.Alarm;
import io.klamm.coordinator.machine.StateMachine;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.records.GroupRecord;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.TopicImage;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The groups of one partition of {@code __consumer_offsets}. The shard's thread owns it. */
public final class GroupShard implements StateMachine<GroupRecord> {
    private final Map<String, Group> groups = new HashMap<>();
    private final Alarm<GroupRecord> sweepAlarm = this::sweep;
    private final Membership.Factory memberships;
    private final Retention retention;
    private final MemoryBudget budget;
    private final Supplier<ClusterImage> image;
    private final GroupCounts counts;
    private boolean loaded;
    private boolean expiring;

    GroupShard(
            Membership.Factory memberships,
            Retention retention,
            MemoryBudget budget,
            Supplier<ClusterImage> image,
            GroupCounts counts) {
        this.counts = counts;
        this.memberships = memberships;
        this.retention = retention;
        this.budget = budget;
        this.image = image;
    }

    /** At least as new as every deletion of a topic that this shard has acted on. */
    public ClusterImage image() {
        return image.get();
    }

    /** For reading only. */
    public @Nullable Group find(String groupId) {
        return groups.get(groupId);
    }

    /** For reading only. */
    public Collection<Group> all() {
        return Collections.unmodifiableCollection(groups.values());
    }

    /**
     * The way to change a group. One that does not {@linkplain Group#exists exist} is made for the occasion, and stays
     * only if it exists afterwards.
     */
    public <T> T change(String groupId, Turn<GroupRecord> turn, Function<Group, T> change) {
        Group group = group(groupId);
        T result = change.apply(group);
        settle(group, turn);
        return result;
    }

    /** Like {@link #change}, where there is no result. */
    public void visit(String groupId, Turn<GroupRecord> turn, Consumer<Group> change) {
        Group group = group(groupId);
        change.accept(group);
        settle(group, turn);
    }

    @Override
    public void replay(GroupRecord record) {
        Group group = group(record.groupId());
        if (record instanceof GroupRecord.Offset offset) {
            group.offsets().replay(offset);
            if (loaded) {
                (offset.value() != null ? counts.commits : expiring ? counts.expirations : counts.deletions)
                        .increment();
            }
        } else {
            group.membership().replay(record);
        }
        // Once loaded, a record comes from within a change, which still holds the group and will settle it.
        if (!loaded && !group.exists()) {
            groups.remove(group.id());
        }
    }

    @Override
    public void staged(GroupRecord record) {
        if (record instanceof GroupRecord.Offset offset) {
            group(offset.groupId()).offsets().stage(offset);
        }
    }

    @Override
    public void unstaged(GroupRecord record) {
        if (record instanceof GroupRecord.Offset offset) {
            group(offset.groupId()).offsets().unstage(offset);
        }
    }

    @Override
    public void ended(List<GroupRecord> records, Turn<GroupRecord> turn) {
        records.stream().map(GroupRecord::groupId).distinct().forEach(groupId -> settle(group(groupId), turn));
    }

    @Override
    public void loaded(Turn<GroupRecord> turn) {
        loaded = true;
        groups.values().forEach(group -> group.rebalanceCount().loaded(group.membership()));
        visitAll(turn, group -> group.membership().resume(turn));
        dropDeletedTopics(List.of(), turn);
        scheduleSweep(turn);
    }

    @Override
    public void close() {
        groups.values().forEach(group -> group.refund(budget));
    }

    /** A write that fails here is made good by a later sweep; until then, readers leave those offsets out. */
    void dropDeletedTopics(List<TopicImage> justRemoved, Turn<GroupRecord> turn) {
        ClusterImage now = image();
        Map<String, TopicImage> removedByName = new HashMap<>();
        justRemoved.forEach(topic -> removedByName.put(topic.name(), topic));
        visitAll(turn, group -> turn.writeInParts(Retention.ofDeletedTopics(group, now, removedByName)));
    }

    private void sweep(Turn<GroupRecord> turn) {
        dropDeletedTopics(List.of(), turn);
        expiring = true;
        visitAll(turn, group -> retention.expire(group, turn));
        expiring = false;
        scheduleSweep(turn);
    }

    private void scheduleSweep(Turn<GroupRecord> turn) {
        turn.wakeBy(sweepAlarm, retention.nextSweepMs(turn.nowMs()));
    }

    private void visitAll(Turn<GroupRecord> turn, Consumer<Group> change) {
        List.copyOf(groups.keySet()).forEach(groupId -> visit(groupId, turn, change));
    }

    private Group group(String groupId) {
        return groups.computeIfAbsent(
                groupId,
                id -> new Group(
                        id,
                        memberships.blank(id),
                        turn -> visit(id, turn, group -> group.membership().wake(turn))));
    }

    private void settle(Group group, Turn<GroupRecord> turn) {
        group.charge(budget);
        group.noteRebalance();
        if (group.rebalanceCount().look(group.membership())) {
            counts.completedRebalances.increment();
        }
        if (!group.exists()) {
            groups.remove(group.id());
            turn.cancel(group.alarm());
        } else if (group.membership().wakeAtMs() != Membership.NEVER) {
            turn.wakeBy(group.alarm(), group.membership().wakeAtMs());
        }
    }
}
