package io.klamm.replica.produce;

import io.klamm.core.api.Caller;
import io.klamm.core.api.TxnChecks;
import io.klamm.core.security.Access;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Decides where one Produce request may write, before anything is appended. */
final class WriteAccess {
    /** Where the header of a batch of magic 2 has these. */
    private static final int MAGIC_AT = 16;

    private static final int ATTRIBUTES_AT = 21;
    private static final int PRODUCER_ID_AT = 43;

    private static final int TRANSACTIONAL_BIT = 0x10;

    private static final int MAX_REMEMBERED_TOPICS = 256;

    private final Access access;
    private final Map<Uuid, String> written;
    private final Partitions partitions;
    private final Errors ofTransaction;
    private @Nullable Errors ofUnknownId;

    WriteAccess(Caller caller, Partitions partitions, TxnChecks checks, ProduceRequestData request) {
        access = caller.access();
        written = caller.writtenTopics();
        this.partitions = partitions;
        ofTransaction = objectionToTransaction(access, checks, request);
    }

    /**
     * Why the request may not write to that topic, or {@code NONE}. */
    Errors objectionTo(TopicRef topic) {
        if (ofTransaction != Errors.NONE) {
            return ofTransaction;
        }
        String name = partitions.nameOf(topic);
        if (name != null && access.mayOnTopic(AclOperation.WRITE, name)) {
            if (topic.isById() && written.size() < MAX_REMEMBERED_TOPICS) {
                written.putIfAbsent(topic.id(), name);
            }
            return Errors.NONE;
        }
        return name != null && (!topic.isById() || access.seesTopic(name))
                ? Errors.TOPIC_AUTHORIZATION_FAILED
                : objectionToUnseen(topic.id());
    }

    /**
     * The answer must not depend on whether the topic exists. A producer retries an unknown id until its records expire,
     * so one that has lost its right is told so by the name under which its connection wrote.
     */
    private Errors objectionToUnseen(Uuid id) {
        String earlierName = written.get(id);
        if (earlierName != null && !access.mayQuietly(AclOperation.WRITE, ResourceType.TOPIC, earlierName)) {
            return Errors.TOPIC_AUTHORIZATION_FAILED;
        }
        if (ofUnknownId == null) {
            ofUnknownId = access.mayOnAny(AclOperation.WRITE, ResourceType.TOPIC)
                    ? Errors.UNKNOWN_TOPIC_ID
                    : Errors.TOPIC_AUTHORIZATION_FAILED;
        }
        return ofUnknownId;
    }

    /** The batches say whether there is a transaction, whatever the request names. A log takes one batch at a time. */
    private static Errors objectionToTransaction(Access access, TxnChecks checks, ProduceRequestData request) {
        String id = request.transactionalId();
        boolean allowed = false;
        for (ProduceRequestData.TopicProduceData topic : request.topicData()) {
            for (ProduceRequestData.PartitionProduceData data : topic.partitionData()) {
                if (data.records() instanceof MemoryRecords records) {
                    ByteBuffer batch = records.buffer();
                    if (!isTransactional(batch)) {
                        continue;
                    }
                    if (id == null || !(allowed || access.mayOnTransaction(AclOperation.WRITE, id))) {
                        return Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED;
                    }
                    allowed = true;
                    if (checks.belongsToAnother(id, batch.getLong(batch.position() + PRODUCER_ID_AT))) {
                        return Errors.INVALID_PRODUCER_ID_MAPPING;
                    }
                }
            }
        }
        return Errors.NONE;
    }

    private static boolean isTransactional(ByteBuffer batch) {
        return batch.remaining() >= PRODUCER_ID_AT + Long.BYTES
                && batch.get(batch.position() + MAGIC_AT) == RecordBatch.MAGIC_VALUE_V2
                && (batch.getShort(batch.position() + ATTRIBUTES_AT) & TRANSACTIONAL_BIT) != 0;
    }
}
