package io.klamm.doctor.facts;

import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A transaction that a partition holds open, and that no coordinator has shown to include that partition.
 *
 * @param lastWriteMs the timestamp of the producer's last record
 * @param transactionalId null if no coordinator has shown the producer to this user
 */
public record StrayTransaction(
        TopicPartition partition,
        long producerId,
        long startOffset,
        long lastWriteMs,
        @Nullable String transactionalId) {
    /** Whether both are the same transaction, seen at two times. */
    boolean isSameAs(StrayTransaction other) {
        return partition.equals(other.partition) && producerId == other.producerId && startOffset == other.startOffset;
    }
}
