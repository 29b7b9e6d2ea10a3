package io.klamm.config;

import io.klamm.config.key.TxnKeys;
import io.klamm.config.key.Values;

/** The topic that holds the state of transactions. */
public record TxnConfig(
        short stateLogReplicationFactor, int stateLogMinIsr, int stateLogNumPartitions, int stateLogSegmentBytes) {

    static TxnConfig from(Values values) {
        return new TxnConfig(
                MetadataConfig.isAlone(values)
                        ? (short) 1
                        : values.get(TxnKeys.TRANSACTION_STATE_LOG_REPLICATION_FACTOR),
                MetadataConfig.isAlone(values) ? 1 : values.get(TxnKeys.TRANSACTION_STATE_LOG_MIN_ISR),
                values.get(TxnKeys.TRANSACTION_STATE_LOG_NUM_PARTITIONS),
                values.get(TxnKeys.TRANSACTION_STATE_LOG_SEGMENT_BYTES));
    }
}
