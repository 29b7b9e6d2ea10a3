package io.klamm.group.consumer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.ConsumerGroupRecord.Held;
import io.klamm.group.records.ConsumerGroupRecord.Joined;
import io.klamm.group.records.ConsumerGroupRecord.Target;
import io.klamm.group.records.Holding;
import io.klamm.group.records.Subscriber;
import io.klamm.metadata.PartitionId;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * A consumer group's members, with the counts that let one heartbeat cost the same in a group of any size. Each is a sum
 * over the latest records, so it does not depend on their order. The shard's thread owns it.
 */
final class Roster {
    final Interests interests = new Interests();

    /** By id, so that an assignment does not depend on the order of the log either. */
    private final Map<String, Member> entries = new TreeMap<>();

    private final Map<String, Member> byInstanceId = new HashMap<>();
    private final Multiset<PartitionId> holders = HashMultiset.create();
    private final Multiset<Integer> epochs = HashMultiset.create();
    private final Multiset<String> classicProtocols = HashMultiset.create();
    private int size;
    private int classicMembers;
    private int revokingMembers;
    private long sizeBytes;

    void replay(ConsumerGroupRecord.OfMember record) {
        Member member = entries.computeIfAbsent(record.memberId(), Member::new);
        if (record instanceof Joined joined) {
            // The new one first, so that an expression which stays is not compiled again.
            Subscriber before = member.joined;
            member.joined = joined.value();
            countSubscriber(member, member.joined, 1);
            countSubscriber(member, before, -1);
            indexInstance(member, before);
        } else if (record instanceof Target target) {
            sizeBytes -= (long) member.target().size() * Member.TARGET_BYTES;
            member.target = target.value();
            sizeBytes += (long) member.target().size() * Member.TARGET_BYTES;
        } else if (record instanceof Held held) {
            countHolding(member.held, -1);
            member.held = held.value();
            countHolding(member.held, 1);
        }
        if (member.joined == null && member.target == null && member.held == null) {
            entries.remove(member.id);
        }
    }

    @Nullable
    Member get(String memberId) {
        Member member = entries.get(memberId);
        return member == null || member.joined == null ? null : member;
    }

    @Nullable
    Member getInstance(@Nullable String instanceId) {
        return byInstanceId.get(instanceId);
    }

    /** {@code NONE} if the ids name a member; an instance id that another member holds by now fences the sender. */
    Errors identify(String memberId, @Nullable String instanceId) {
        Member member = instanceId == null ? get(memberId) : getInstance(instanceId);
        if (member == null) {
            return Errors.UNKNOWN_MEMBER_ID;
        }
        return member.id.equals(memberId) ? Errors.NONE : Errors.FENCED_INSTANCE_ID;
    }

    /** A member that has been identified. */
    Member member(String memberId) {
        return requireNonNull(get(memberId), "The member was identified");
    }

    List<Member> members() {
        return entries.values().stream().filter(member -> member.joined != null).toList();
    }

    /** The members, and what is left of others. */
    Collection<Member> entries() {
        return Collections.unmodifiableCollection(entries.values());
    }

    int size() {
        return size;
    }

    /** One at most, unless classic members came with claims that were out of date. */
    int holders(PartitionId partition) {
        return holders.count(partition);
    }

    /** Whether the classic members would still have a protocol in common with these, in place of {@code old}'s. */
    boolean accepts(Set<String> protocols, @Nullable Member old) {
        Subscriber.Classic replaced = old == null ? null : old.subscriber().classic();
        int others = replaced == null ? classicMembers : classicMembers - 1;
        return protocols.stream()
                .anyMatch(name -> classicProtocols.count(name)
                                - (replaced != null && replaced.protocols().containsKey(name) ? 1 : 0)
                        == others);
    }

    boolean allSupport(String protocol) {
        return classicProtocols.count(protocol) == size;
    }

    /** Whether the members could be one generation of a classic group: all classic, in one epoch, and none revoking. */
    boolean isOneGeneration() {
        return size > 0
                && classicMembers == size
                && revokingMembers == 0
                && epochs.size() == size
                && epochs.elementSet().size() == 1
                && !epochs.contains(0);
    }

    long sizeBytes() {
        return sizeBytes + interests.sizeBytes();
    }

    private void countSubscriber(Member member, @Nullable Subscriber subscriber, int sign) {
        if (subscriber == null) {
            return;
        }
        size += sign;
        sizeBytes += sign * Member.sizeBytes(member.id, subscriber);
        if (sign > 0) {
            interests.add(subscriber);
        } else {
            interests.remove(subscriber);
        }
        Subscriber.Classic classic = subscriber.classic();
        if (classic != null) {
            classicMembers += sign;
            count(classicProtocols, classic.protocols().keySet(), sign);
        }
    }

    private void indexInstance(Member member, @Nullable Subscriber before) {
        if (before != null) {
            byInstanceId.remove(before.instanceId(), member);
        }
        String instanceId = member.joined == null ? null : member.joined.instanceId();
        if (instanceId != null) {
            byInstanceId.put(instanceId, member);
        }
    }

    private void countHolding(@Nullable Holding holding, int sign) {
        if (holding != null) {
            count(holders, holding.assigned().keySet(), sign);
            count(holders, holding.revoking().keySet(), sign);
            count(epochs, Set.of(holding.epoch()), sign);
            revokingMembers += holding.revoking().isEmpty() ? 0 : sign;
            sizeBytes += (long) sign
                    * (holding.assigned().size() + holding.revoking().size())
                    * Member.HELD_BYTES;
        }
    }

    private static <T> void count(Multiset<T> counts, Set<T> elements, int sign) {
        elements.forEach(element -> counts.setCount(element, counts.count(element) + sign));
    }
}
