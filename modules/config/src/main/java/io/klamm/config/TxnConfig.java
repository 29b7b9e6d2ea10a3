package io.klamm.config;

import io.klamm.config.key.TxnKeys;
import io.klamm.config.key.Values;

/** Transactions, and the topic that holds their state. */
public record TxnConfig(
        short stateLogReplicationFactor,
        int stateLogMinIsr,
        int stateLogNumPartitions,
        int stateLogSegmentBytes,
        int stateLogLoadBufferSizeBytes,
        int maxTimeoutMs,
        int timeOutCheckIntervalMs,
        int idExpirationMs,
        int expiryCheckIntervalMs,
        boolean partitionVerificationEnable,
        boolean v2Enable) {

    static TxnConfig from(Values values) {
        return new TxnConfig(
                MetadataConfig.isAlone(values)
                        ? (short) 1
                        : values.get(TxnKeys.TRANSACTION_STATE_LOG_REPLICATION_FACTOR),
                MetadataConfig.isAlone(values) ? 1 : values.get(TxnKeys.TRANSACTION_STATE_LOG_MIN_ISR),
                values.get(TxnKeys.TRANSACTION_STATE_LOG_NUM_PARTITIONS),
                values.get(TxnKeys.TRANSACTION_STATE_LOG_SEGMENT_BYTES),
                values.get(TxnKeys.TRANSACTION_STATE_LOG_LOAD_BUFFER_SIZE),
                values.get(TxnKeys.TRANSACTION_MAX_TIMEOUT_MS),
                values.get(TxnKeys.TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS),
                values.get(TxnKeys.TRANSACTIONAL_ID_EXPIRATION_MS),
                values.get(TxnKeys.TRANSACTION_REMOVE_EXPIRED_TRANSACTION_CLEANUP_INTERVAL_MS),
                values.get(TxnKeys.TRANSACTION_PARTITION_VERIFICATION_ENABLE),
                values.get(TxnKeys.KLAMM_TRANSACTIONS_V2_ENABLE));
    }
}
