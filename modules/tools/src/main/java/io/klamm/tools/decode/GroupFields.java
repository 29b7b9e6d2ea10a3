package io.klamm.tools.decode;

import io.klamm.group.records.ClassicSnapshot;
import io.klamm.group.records.CommittedOffset;
import io.klamm.group.records.ConsumerGroupRecord;
import io.klamm.group.records.GroupRecord;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.internals.ConsumerProtocol;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ConsumerProtocolAssignment;
import org.apache.kafka.common.message.ConsumerProtocolSubscription;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Gives the fields of a record of {@code __consumer_offsets} the names that they have in Kafka. */
final class GroupFields {
    private GroupFields() {}

    static Fields key(GroupRecord record) {
        Fields key = new Fields().and(record instanceof ConsumerGroupRecord ? "groupId" : "group", record.groupId());
        if (record instanceof GroupRecord.Offset offset) {
            key.and("topic", offset.topic()).and("partition", offset.partition());
        } else if (record instanceof ConsumerGroupRecord.OfMember member) {
            key.and("memberId", member.memberId());
        }
        return key;
    }

    /** Null for a deletion. Only the fields that {@code version} has are there. */
    static @Nullable Fields value(GroupRecord record, int version, boolean unpacks) {
        if (record instanceof GroupRecord.Offset offset) {
            return offset.value() == null ? null : of(offset.value(), version);
        }
        if (record instanceof GroupRecord.Classic classic) {
            return classic.value() == null ? null : of(classic.value(), version, unpacks);
        }
        return ConsumerGroupFields.value((ConsumerGroupRecord) record);
    }

    private static Fields of(CommittedOffset offset, int version) {
        return new Fields()
                .and("offset", offset.offset())
                .andIf(version >= 3, "leaderEpoch", offset.leaderEpoch())
                .and("metadata", offset.metadata())
                .and("commitTimestamp", offset.commitTimeMs())
                .andIf(version == 1, "expireTimestamp", offset.expireTimeMs())
                .andIf(version >= 4 && !offset.topicId().equals(Uuid.ZERO_UUID), "topicId", offset.topicId());
    }

    private static Fields of(ClassicSnapshot group, int version, boolean unpacks) {
        boolean ofConsumers = unpacks && group.protocolType().equals(ConsumerProtocol.PROTOCOL_TYPE);
        return new Fields()
                .and("protocolType", group.protocolType())
                .and("generation", group.generation())
                .and("protocol", group.protocol())
                .and("leader", group.leaderId())
                .andIf(version >= 2, "currentStateTimestamp", group.stateTimeMs())
                .and(
                        "members",
                        group.seats().stream()
                                .map(seat -> of(seat, version, ofConsumers).toMap())
                                .toList());
    }

    private static Fields of(ClassicSnapshot.Seat seat, int version, boolean unpacks) {
        ClassicSnapshot.Profile member = seat.profile();
        return new Fields()
                .and("memberId", member.memberId())
                .andIf(version >= 3, "groupInstanceId", member.instanceId())
                .and("clientId", member.clientId())
                .and("clientHost", member.clientHost())
                .andIf(version >= 1, "rebalanceTimeout", member.rebalanceTimeoutMs())
                .and("sessionTimeout", member.sessionTimeoutMs())
                .and("subscription", shown(seat.subscription().get(), unpacks, GroupFields::subscription))
                .and("assignment", shown(seat.assignment().get(), unpacks, GroupFields::assignment));
    }

    private static @Nullable Object shown(byte[] bytes, boolean unpacks, Function<ByteBuffer, Fields> unpacking) {
        try {
            return unpacks ? unpacking.apply(ByteBuffer.wrap(bytes)).toMap() : base64(ByteBuffer.wrap(bytes));
        } catch (KafkaException clientsOwnBytes) {
            return base64(ByteBuffer.wrap(bytes));
        }
    }

    private static Fields subscription(ByteBuffer bytes) {
        short version = ConsumerProtocol.deserializeVersion(bytes);
        ConsumerProtocolSubscription wish = ConsumerProtocol.deserializeConsumerProtocolSubscription(bytes, version);
        return new Fields()
                .and("topics", wish.topics())
                .and("userData", base64(wish.userData()))
                .andIf(
                        version >= 1,
                        "ownedPartitions",
                        wish.ownedPartitions().stream()
                                .map(owned -> new OfTopic(owned.topic(), owned.partitions()))
                                .toList())
                .andIf(version >= 2, "generationId", wish.generationId())
                .andIf(version >= 3, "rackId", wish.rackId());
    }

    private static Fields assignment(ByteBuffer bytes) {
        ConsumerProtocolAssignment given = ConsumerProtocol.deserializeConsumerProtocolAssignment(bytes);
        return new Fields()
                .and(
                        "assignedPartitions",
                        given.assignedPartitions().stream()
                                .map(part -> new OfTopic(part.topic(), part.partitions()))
                                .toList())
                .and("userData", base64(given.userData()));
    }

    static @Nullable String base64(@Nullable ByteBuffer bytes) {
        return bytes == null ? null : Base64.getEncoder().encodeToString(Utils.toArray(bytes));
    }

    private record OfTopic(String topic, List<Integer> partitions) {}
}
