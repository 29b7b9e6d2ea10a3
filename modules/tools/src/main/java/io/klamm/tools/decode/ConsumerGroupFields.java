package io.klamm.tools.decode;

import io.klamm.group.records.ByTopic;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.Holding;
import io.klamm.group.records.Subscriber;
import io.klamm.metadata.PartitionId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Kafka's names for the fields of the records of a KIP-848 group. A tagged field is left out while it has its default. */
final class ConsumerGroupFields {
    private ConsumerGroupFields() {}

    static @Nullable Fields value(ConsumerGroupRecord record) {
        if (record instanceof ConsumerGroupRecord.Head head) {
            return head.value() == null
                    ? null
                    : new Fields()
                            .and("epoch", head.value().epoch())
                            .andIf(
                                    head.value().topicsHash() != 0,
                                    "metadataHash",
                                    head.value().topicsHash());
        }
        if (record instanceof ConsumerGroupRecord.Assigned assigned) {
            return assigned.value() == null
                    ? null
                    : new Fields()
                            .and("assignmentEpoch", assigned.value().epoch())
                            .andIf(
                                    assigned.value().timeMs() != 0,
                                    "assignmentTimestamp",
                                    assigned.value().timeMs());
        }
        if (record instanceof ConsumerGroupRecord.Joined joined) {
            return joined.value() == null ? null : of(joined.value());
        }
        if (record instanceof ConsumerGroupRecord.Target target) {
            return target.value() == null ? null : new Fields().and("topicPartitions", byTopic(target.value(), null));
        }
        Holding holding = ((ConsumerGroupRecord.Held) record).value();
        return holding == null ? null : of(holding);
    }

    private static Fields of(Subscriber member) {
        Fields fields = new Fields()
                .and("instanceId", member.instanceId())
                .and("rackId", member.rackId())
                .and("clientId", member.clientId())
                .and("clientHost", member.clientHost())
                .and("subscribedTopicNames", member.topics())
                .and("subscribedTopicRegex", member.regex())
                .and("rebalanceTimeoutMs", member.rebalanceTimeoutMs())
                .and("serverAssignor", member.assignor());
        Subscriber.Classic classic = member.classic();
        if (classic == null) {
            return fields;
        }
        List<Object> protocols = new ArrayList<>();
        classic.protocols()
                .forEach((name, metadata) -> protocols.add(new Fields()
                        .and("name", name)
                        .and("metadata", GroupFields.base64(ByteBuffer.wrap(metadata.get())))
                        .toMap()));
        return fields.and(
                "classicMemberMetadata",
                new Fields()
                        .and("sessionTimeoutMs", classic.sessionTimeoutMs())
                        .and("supportedProtocols", protocols)
                        .toMap());
    }

    private static Fields of(Holding holding) {
        return new Fields()
                .and("memberEpoch", holding.epoch())
                .and("previousMemberEpoch", holding.previousEpoch())
                .and("state", holding.storedState())
                .and("assignedPartitions", byTopic(holding.assigned().keySet(), holding.assigned()))
                .and("partitionsPendingRevocation", byTopic(holding.revoking().keySet(), holding.revoking()));
    }

    private static List<Object> byTopic(Set<PartitionId> partitions, @Nullable Map<PartitionId, Integer> epochs) {
        List<Object> topics = new ArrayList<>();
        ByTopic.of(partitions).forEach((id, indexes) -> {
            Fields topic = new Fields().and("topicId", id).and("partitions", indexes);
            if (epochs != null) {
                topic.and(
                        "assignmentEpochs",
                        indexes.stream()
                                .map(index -> epochs.get(new PartitionId(id, index)))
                                .toList());
            }
            topics.add(topic.toMap());
        });
        return topics;
    }
}
