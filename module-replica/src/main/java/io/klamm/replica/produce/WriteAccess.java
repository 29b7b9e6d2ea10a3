package io.klamm.replica.produce;

import io.klamm.core.api.TxnChecks;
import io.klamm.core.security.Access;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Decides where one Produce request may write, before anything is appended. */
final class WriteAccess {
    private static final int MAX_REMEMBERED_TOPICS = 256;

    private final Access access;
    private final Map<Uuid, String> written;
    private final Partitions partitions;
    private final Errors ofTransaction;
    private @Nullable Errors ofUnknownId;

    WriteAccess(
            Access access, WriteHistory history, Partitions partitions, TxnChecks checks, ProduceRequestData request) {
        this.access = access;
        written = history.topics;
        this.partitions = partitions;
        ofTransaction = objectionToTransaction(access, checks, request);
    }

    /** Why the request may not write to that topic, or {@code NONE}. */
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

    /** The batches say whether there is a transaction, whatever the request names. */
    private static Errors objectionToTransaction(Access access, TxnChecks checks, ProduceRequestData request) {
        String id = request.transactionalId();
        boolean allowed = false;
        for (ProduceRequestData.TopicProduceData topic : request.topicData()) {
            for (ProduceRequestData.PartitionProduceData data : topic.partitionData()) {
                SentBatch batch = SentBatch.in(data);
                if (batch == null || !batch.isTransactional()) {
                    continue;
                }
                if (id == null || !(allowed || access.mayOnTransaction(AclOperation.WRITE, id))) {
                    return Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED;
                }
                allowed = true;
                if (checks.belongsToAnother(id, batch.producerId())) {
                    return Errors.INVALID_PRODUCER_ID_MAPPING;
                }
            }
        }
        return Errors.NONE;
    }
}
