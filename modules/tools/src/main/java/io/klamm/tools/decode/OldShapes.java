package io.klamm.tools.decode;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import io.klamm.group.records.ClassicSnapshot;
import io.klamm.group.records.CommittedOffset;
import io.klamm.group.records.GroupRecord;
import io.klamm.txn.state.Txn;
import io.klamm.txn.state.TxnRecord;
import java.util.Optional;

/** The lines of Kafka 2.3's formatters for the internal topics, which print Scala's objects. */
public final class OldShapes {
    private static final String DELETED = "NULL";

    private OldShapes() {}

    public static String of(GroupRecord.Offset record) {
        String key = "[" + record.groupId() + "," + record.topic() + "," + record.partition() + "]::";
        CommittedOffset value = record.value();
        if (value == null) {
            return key + DELETED;
        }
        return key + "OffsetAndMetadata(offset=" + value.offset()
                + ", leaderEpoch=" + Optional.of(value.leaderEpoch()).filter(epoch -> epoch >= 0)
                + ", metadata=" + value.metadata()
                + ", commitTimestamp=" + value.commitTimeMs()
                + ", expireTimestamp=" + option(value.expireTimeMs() != CommittedOffset.NO_EXPIRY, value.expireTimeMs())
                + ")";
    }

    public static String of(GroupRecord.Classic record) {
        ClassicSnapshot group = record.value();
        if (group == null) {
            return record.groupId() + "::" + DELETED;
        }
        return record.groupId() + "::GroupMetadata(groupId=" + record.groupId()
                + ", generation=" + group.generation()
                + ", protocolType=" + option(!group.protocolType().isEmpty(), group.protocolType())
                + ", currentState=" + (group.seats().isEmpty() ? "Empty" : "Stable")
                + ", members=Map("
                + group.seats().stream().map(seat -> of(seat.profile(), group)).collect(joining(", ")) + "))";
    }

    private static String of(ClassicSnapshot.Profile member, ClassicSnapshot group) {
        return member.memberId() + " -> MemberMetadata(memberId=" + member.memberId()
                + ", groupInstanceId=Some(" + member.instanceId() + ")"
                + ", clientId=" + member.clientId()
                + ", clientHost=" + member.clientHost()
                + ", sessionTimeoutMs=" + member.sessionTimeoutMs()
                + ", rebalanceTimeoutMs=" + member.rebalanceTimeoutMs()
                + ", supportedProtocols=List(" + group.protocol() + "), )";
    }

    public static String of(TxnRecord record) {
        Txn txn = record.value();
        if (txn == null) {
            return record.transactionalId() + "::" + DELETED;
        }
        return record.transactionalId() + "::TransactionMetadata(transactionalId=" + record.transactionalId()
                + ", producerId=" + txn.producer().id()
                + ", producerEpoch=" + txn.producer().epoch()
                + ", txnTimeoutMs=" + txn.timeoutMs()
                + ", state=" + txn.phase().label()
                + ", pendingState=None, topicPartitions=Set(" + Joiner.on(", ").join(txn.partitions()) + ")"
                + ", txnStartTimestamp=" + txn.startedMs()
                + ", txnLastUpdateTimestamp=" + txn.updatedMs() + ")";
    }

    private static String option(boolean present, Object value) {
        return present ? "Some(" + value + ")" : "None";
    }
}
