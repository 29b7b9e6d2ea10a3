package io.klamm.group.consumer;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.klamm.config.GroupConfig;
import io.klamm.coordinator.machine.Turn;
import io.klamm.core.text.UserText;
import io.klamm.group.classic.ClassicGroup;
import io.klamm.group.classic.Emigrant;
import io.klamm.group.classic.Subscriptions;
import io.klamm.group.consumer.ConsumerRules.Trouble;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.ConsumerGroupRecord.GroupEpoch;
import io.klamm.group.records.ConsumerGroupRecord.TargetEpoch;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.Holding;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * Turns a classic group, which may be empty or blank, into a consumer group. Its members keep their partitions, and
 * their generation becomes their epoch. Their records may take many batches; one last batch makes the change.
 */
record Upgrade(ClassicGroup classic, ConsumerGroup consumer, Turn<GroupRecord> turn) {
    /** Returns null if the group is a consumer group now, which {@code newcomer} has yet to join. */
    @Nullable
    Refusal run(Beat newcomer) {
        ConsumerState group = consumer.group();
        List<Emigrant> members = classic.emigrants();
        Refusal refusal = objection(members, newcomer);
        if (refusal != null) {
            return refusal;
        }
        List<GroupRecord> records = new ArrayList<>(consumer.tombstones());
        long bytes = ConsumerGroup.OVERHEAD_BYTES
                + Member.sizeBytes(newcomer.memberId(), newcomer.subscriber())
                + newcomer.patternBytes();
        try {
            for (Emigrant member : members) {
                bytes += convert(member, records);
            }
        } catch (IllegalArgumentException unfit) {
            return staysClassic(
                    "the subscription or assignment of a member cannot be taken over: " + unfit.getMessage());
        }
        if (!group.rules.budget().admitsNew(group.id, bytes - classic.sizeBytes())) {
            return ConsumerRules.outOfMemory();
        }
        refusal = group.writeInParts(records, turn);
        if (refusal != null) {
            return refusal;
        }
        classic.dismissParked(turn.nowMs());
        int epoch = Math.max(1, classic.generation());
        List<GroupRecord> change = new ArrayList<>(classic.tombstones());
        change.add(new ConsumerGroupRecord.Head(group.id, new GroupEpoch(epoch, 0, classic.lastRebalance())));
        change.add(new ConsumerGroupRecord.Assigned(group.id, new TargetEpoch(epoch, turn.wallMs())));
        return group.write(change, turn);
    }

    private @Nullable Refusal objection(List<Emigrant> members, Beat newcomer) {
        if (members.isEmpty()) {
            return null;
        }
        GroupConfig.ConsumerProtocol config = consumer.group().rules.config();
        if (!config.upgrades()) {
            return staysClassic("group.consumer.migration.policy is " + config.migrationPolicy());
        }
        if (!classic.protocolType().equals(Subscriptions.CONSUMER_PROTOCOL_TYPE)) {
            return staysClassic("its members are not consumers but " + UserText.quote(classic.protocolType()));
        }
        String instanceId = newcomer.data().instanceId();
        long others = members.stream()
                .filter(member -> instanceId == null
                        || !instanceId.equals(member.profile().instanceId()))
                .count();
        return others < config.maxSize() ? null : consumer.group().rules.full(consumer.group().id);
    }

    /** Adds the member's records, and returns the heap that it will take. */
    private long convert(Emigrant member, List<GroupRecord> records) {
        String groupId = consumer.group().id;
        String id = member.profile().memberId();
        ClusterImage catalog = consumer.group().rules.catalog();
        ClassicBytes.Claim claim = ClassicBytes.readSubscription(member.profile(), member.protocols(), catalog);
        Set<PartitionId> assigned = ClassicBytes.readAssignment(member.assignment(), catalog);
        if (member.joining()
                && member.profile().instanceId() == null
                && assigned.isEmpty()
                && claim.owned().isEmpty()) {
            // It may not know its id yet, and would come back under another.
            return 0;
        }
        // A cooperative member may still be reading what its last assignment left out.
        Set<PartitionId> revoking = Sets.difference(claim.owned(), assigned);
        int epoch = Math.max(1, classic.generation());
        Holding holding = new Holding(
                epoch,
                epoch,
                false,
                Maps.toMap(assigned, partition -> epoch),
                Maps.toMap(revoking, partition -> epoch));
        records.add(new ConsumerGroupRecord.Joined(groupId, id, claim.subscriber()));
        records.add(new ConsumerGroupRecord.Target(groupId, id, ImmutableSet.copyOf(assigned)));
        records.add(new ConsumerGroupRecord.Held(groupId, id, holding));
        return Member.sizeBytes(id, claim.subscriber())
                + (long) (assigned.size() + revoking.size()) * (Member.TARGET_BYTES + Member.HELD_BYTES);
    }

    /** The error is the one that Kafka gives, and that clients take for final. */
    private Refusal staysClassic(String reason) {
        ConsumerState group = consumer.group();
        return group.rules.refuse(
                Trouble.MIGRATION,
                Errors.GROUP_ID_NOT_FOUND,
                group.id,
                "is a classic group, and refused a member of the consumer protocol: " + reason);
    }
}
