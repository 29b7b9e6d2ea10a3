package io.klamm.config.key;

import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;

/** Producer ids and transactions. */
public final class TxnKeys {
    public static final ConfigKey<Boolean> KLAMM_TRANSACTIONS_V2_ENABLE = ConfigKey.named(
                    "klamm.transactions.v2.enable", Types.flag())
            .defaultsTo(true)
            .describedAs("Producers from Kafka 4.0 on are told to use the transaction protocol of KIP-890.");

    public static final ConfigKey<Integer> PRODUCER_ID_EXPIRATION_MS = ConfigKey.named(
                    "producer.id.expiration.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(86_400_000)
            .atLeast(1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A partition forgets the sequence numbers of a producer that is idle this long.");

    public static final ConfigKey<Integer> TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS =
            ConfigKey.named(
                            "transaction.abort.timed.out.transaction.cleanup.interval.ms",
                            Types.int32(Unit.MILLISECONDS))
                    .defaultsTo(10_000)
                    .atLeast(1)
                    .describedAs("How often overdue transactions are looked for and aborted.");

    public static final ConfigKey<Integer> TRANSACTION_MAX_TIMEOUT_MS = ConfigKey.named(
                    "transaction.max.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(900_000)
            .atLeast(1)
            .describedAs("A producer that asks for more gets INVALID_TRANSACTION_TIMEOUT.");

    public static final ConfigKey<Boolean> TRANSACTION_PARTITION_VERIFICATION_ENABLE = ConfigKey.named(
                    "transaction.partition.verification.enable", Types.flag())
            .defaultsTo(true)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A transactional write is refused unless its coordinator knows of the partition.");

    public static final ConfigKey<Integer> TRANSACTION_REMOVE_EXPIRED_TRANSACTION_CLEANUP_INTERVAL_MS = ConfigKey.named(
                    "transaction.remove.expired.transaction.cleanup.interval.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(3_600_000)
            .atLeast(1)
            .describedAs("How often expired transactional ids are swept.");

    public static final ConfigKey<Integer> TRANSACTION_STATE_LOG_LOAD_BUFFER_SIZE = ConfigKey.named(
                    "transaction.state.log.load.buffer.size", Types.int32(Unit.BYTES))
            .defaultsTo(5_242_880)
            .atLeast(1)
            .describedAs("Bytes read at a time when a coordinator rebuilds its transactions.");

    public static final ConfigKey<Integer> TRANSACTION_STATE_LOG_MIN_ISR = ConfigKey.named(
                    "transaction.state.log.min.isr", Types.int32(Unit.NONE))
            .defaultsTo(2)
            .atLeast(1)
            .describedAs("Min.insync.replicas that __transaction_state is created with.");

    public static final ConfigKey<Integer> TRANSACTION_STATE_LOG_NUM_PARTITIONS = ConfigKey.named(
                    "transaction.state.log.num.partitions", Types.int32(Unit.NONE))
            .defaultsTo(50)
            .atLeast(1)
            .describedAs(
                    "Partition count that __transaction_state is created with; decides which broker coordinates an id.");

    public static final ConfigKey<Short> TRANSACTION_STATE_LOG_REPLICATION_FACTOR = ConfigKey.named(
                    "transaction.state.log.replication.factor", Types.int16(Unit.NONE))
            .defaultsTo((short) 3)
            .atLeast(1)
            .describedAs("Replica count that __transaction_state is created with.");

    public static final ConfigKey<Integer> TRANSACTION_STATE_LOG_SEGMENT_BYTES = ConfigKey.named(
                    "transaction.state.log.segment.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(104_857_600)
            .atLeast(1)
            .describedAs("Segment size that __transaction_state is created with.");

    public static final ConfigKey<Integer> TRANSACTIONAL_ID_EXPIRATION_MS = ConfigKey.named(
                    "transactional.id.expiration.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(604_800_000)
            .atLeast(1)
            .describedAs("A transactional id that is idle this long is forgotten.");

    private TxnKeys() {}
}
