package io.klamm.group.consumer;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.assignor.Assignor;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.ConsumerGroupRecord.GroupEpoch;
import io.klamm.group.records.ConsumerGroupRecord.TargetEpoch;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.records.Subscriber;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.TopicImage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a group's targets are computed, and stores those that differ. A computation visits every member, so it
 * waits for changes in proportion to their number, or for a second: a crowd that joins at once costs linear time.
 */
final class Targets {
    static final long INTERVAL_MS = 1000;

    /** A group of up to this many members never waits. */
    private static final int MEMBERS_PER_CHANGE = 8;

    private final ConsumerState group;
    private @Nullable ClusterImage checkedCatalog;
    private long dueMs = Long.MIN_VALUE;
    private boolean failed;

    Targets(ConsumerState group) {
        this.group = group;
    }

    /** Call it before a member is told what to own. After a failure the old targets stand, and it is tried again. */
    void refresh(Turn<GroupRecord> turn) {
        ClusterImage catalog = group.rules.catalog();
        if (!group.isAssigning() && !catalog.equals(checkedCatalog)) {
            checkTopics(catalog, turn);
        }
        long changes = (long) group.epoch() - group.targetEpoch();
        boolean enough = !failed && changes * MEMBERS_PER_CHANGE >= group.roster.size();
        if (changes > 0 && (enough || turn.nowMs() >= dueMs)) {
            failed = !assign(catalog, turn);
            dueMs = turn.nowMs() + INTERVAL_MS;
        }
    }

    /** Call it before {@link #refresh}, which then keeps from the member what its expression matches but it may not see. */
    @Nullable
    Refusal screen(Member member, Predicate<String> seesTopic, Turn<GroupRecord> turn) {
        Set<String> matched =
                group.roster.interests.matching(member.subscriber().regex(), group.rules.catalog());
        if (!member.screen.isDue(matched, turn.nowMs())) {
            return null;
        }
        Set<String> hidden = Screen.hiddenAmong(matched, seesTopic);
        if (!hidden.equals(member.screen.hidden())) {
            String cause = "the topics that " + member.label() + " may describe have changed";
            Refusal refusal = group.isAssigning()
                    ? null
                    : group.write(List.of(group.nextEpoch(new RebalanceCause(turn.wallMs(), member.id, cause))), turn);
            if (refusal != null) {
                return refusal;
            }
            // Its present target may name a hidden topic, so the new one cannot wait.
            dueMs = Long.MIN_VALUE;
        }
        member.screen.set(matched, hidden, turn.nowMs());
        return null;
    }

    /** So that an idle group does not keep an old image alive. */
    void forgetCatalog() {
        checkedCatalog = null;
    }

    /** The one that most members name. In a tie, the one that is configured first. */
    String assignorName() {
        Multiset<String> votes = HashMultiset.create();
        for (Member member : group.roster.members()) {
            votes.add(requireNonNullElse(member.subscriber().assignor(), ""));
        }
        return Collections.max(group.rules.config().assignors(), comparingInt(votes::count));
    }

    private void checkTopics(ClusterImage catalog, Turn<GroupRecord> turn) {
        if (group.roster.interests.hash(catalog) == group.head().topicsHash()) {
            checkedCatalog = catalog;
        } else {
            String cause = "a topic that it subscribes to was created, deleted or given more partitions";
            group.write(List.of(group.nextEpoch(new RebalanceCause(turn.wallMs(), null, cause))), turn);
        }
    }

    private boolean assign(ClusterImage catalog, Turn<GroupRecord> turn) {
        List<Member> members = group.roster.members();
        List<Set<PartitionId>> targets =
                requireNonNull(Assignor.BY_NAME.get(assignorName())).assign(candidates(members, catalog));
        List<GroupRecord> records = new ArrayList<>();
        long added = 0;
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            if (!targets.get(i).equals(member.target())) {
                added += targets.get(i).size() - member.target().size();
                records.add(new ConsumerGroupRecord.Target(group.id, member.id, ImmutableSet.copyOf(targets.get(i))));
            }
        }
        // The epoch goes last. Targets that are written without it may overlap, but only holdings give ownership.
        long hash = group.roster.interests.hash(catalog);
        records.add(new ConsumerGroupRecord.Head(
                group.id, new GroupEpoch(group.epoch(), hash, group.head().cause())));
        records.add(new ConsumerGroupRecord.Assigned(group.id, new TargetEpoch(group.epoch(), turn.wallMs())));
        checkedCatalog = catalog;
        return group.rules.budget().admitsGrowth(group.id, added * (Member.TARGET_BYTES + Member.HELD_BYTES))
                && group.writeInParts(records, turn) == null;
    }

    private List<Assignor.Candidate> candidates(List<Member> members, ClusterImage catalog) {
        record Interest(Set<String> names, String regex, Set<String> hidden) {}
        Map<Interest, Set<Assignor.Topic>> resolved = new HashMap<>();
        List<Assignor.Candidate> candidates = new ArrayList<>();
        for (Member member : members) {
            Subscriber subscriber = member.subscriber();
            Set<Assignor.Topic> topics = resolved.computeIfAbsent(
                    new Interest(subscriber.topics(), subscriber.regex(), member.screen.hidden()),
                    first -> topics(subscriber, first.hidden(), catalog));
            candidates.add(new Assignor.Candidate(member.id, subscriber.instanceId(), topics, member.target()));
        }
        return candidates;
    }

    private Set<Assignor.Topic> topics(Subscriber subscriber, Set<String> hidden, ClusterImage catalog) {
        ImmutableSet.Builder<Assignor.Topic> topics = ImmutableSet.builder();
        for (String name : Iterables.concat(
                subscriber.topics(),
                Sets.difference(group.roster.interests.matching(subscriber.regex(), catalog), hidden))) {
            TopicImage topic = catalog.topic(name);
            if (topic != null) {
                topics.add(new Assignor.Topic(topic.id(), topic.partitions().size()));
            }
        }
        return topics.build();
    }
}
