package io.klamm.core.api;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;

/** Asks a transaction's coordinator before the first write to a partition. The transaction module provides it. */
public interface TxnChecks {
    /**
     * Completes, on any thread, with each partition's error. {@code COORDINATOR_NOT_AVAILABLE} and {@code CONCURRENT_TRANSACTIONS} pass with time.
     *
     * @param joins whether the partitions are added to the transaction (KIP-890), rather than expected to be in it
     */
    CompletionStage<Map<TopicPartition, Errors>> check(
            String transactionalId,
            long producerId,
            short producerEpoch,
            Set<TopicPartition> partitions,
            boolean joins);

    /** Whether a coordinator has lately confirmed this producer id under another transactional id. It asks nobody. */
    boolean belongsToAnother(String transactionalId, long producerId);
}
