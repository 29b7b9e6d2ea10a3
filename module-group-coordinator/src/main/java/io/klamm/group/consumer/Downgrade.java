package io.klamm.group.consumer;

import static java.util.Objects.requireNonNull;

import io.klamm.coordinator.machine.Turn;
import io.klamm.group.consumer.ConsumerRules.Trouble;
import io.klamm.group.records.ClassicSnapshot;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.records.ClassicSnapshot.Seat;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.RebalanceCause;
import io.klamm.group.records.Subscriber;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;

/**
 * Turns a consumer group that is empty, or has only classic members, into a classic group. One batch makes the change;
 * the members' records go after it.
 */
record Downgrade(ConsumerGroup consumer, Turn<GroupRecord> turn) {
    /** A classic group has one generation, and a member that had another would lose its partitions without a commit. */
    static boolean isDue(ConsumerState group) {
        return group.roster.isOneGeneration()
                && group.rules.config().downgrades()
                && group.roster.size() <= group.rules.groups().maxSize();
    }

    Errors run() {
        ConsumerState group = consumer.group();
        List<Member> members = group.roster.members();
        ClassicSnapshot snapshot = members.isEmpty()
                ? new ClassicSnapshot(
                        consumer.protocolType(),
                        group.epoch(),
                        null,
                        null,
                        consumer.emptySinceMs(),
                        List.of(),
                        consumer.lastRebalance())
                : generationOf(members);
        Errors error = turn.write(
                List.of(new ConsumerGroupRecord.Head(group.id, null), new GroupRecord.Classic(group.id, snapshot)));
        if (error == Errors.MESSAGE_TOO_LARGE) {
            group.rules.explain(
                    Trouble.MIGRATION,
                    group.id,
                    "stays a consumer group: as a classic one, its " + members.size()
                            + " members would exceed max.message.bytes of __consumer_offsets");
        }
        return error;
    }

    /** It has no leader, which makes the classic group rebalance. */
    private ClassicSnapshot generationOf(List<Member> members) {
        ConsumerState group = consumer.group();
        String protocol = classicOf(members.get(0)).protocols().keySet().stream()
                .filter(group.roster::allSupport)
                .findFirst()
                .orElseThrow();
        List<Seat> seats =
                members.stream().map(member -> seat(member, protocol)).toList();
        RebalanceCause departure = group.lastDeparture;
        String text = "it turned classic, having no member of the consumer protocol left";
        RebalanceCause cause = departure == null || departure.timeMs() != turn.wallMs()
                ? new RebalanceCause(turn.wallMs(), null, text)
                : new RebalanceCause(turn.wallMs(), departure.memberId(), departure.text() + "; " + text);
        return new ClassicSnapshot(
                consumer.protocolType(), members.get(0).holding().epoch(), protocol, null, turn.wallMs(), seats, cause);
    }

    private Seat seat(Member member, String protocol) {
        Subscriber subscriber = member.subscriber();
        Subscriber.Classic classic = classicOf(member);
        return new Seat(
                new Profile(
                        member.id,
                        subscriber.instanceId(),
                        subscriber.clientId(),
                        subscriber.clientHost(),
                        subscriber.rebalanceTimeoutMs(),
                        classic.sessionTimeoutMs()),
                requireNonNull(classic.protocols().get(protocol)),
                ClassicBytes.assignment(
                        member.holding().assigned().keySet(),
                        consumer.group().rules.catalog()));
    }

    private static Subscriber.Classic classicOf(Member member) {
        return requireNonNull(member.subscriber().classic(), "Only classic members are left");
    }
}
