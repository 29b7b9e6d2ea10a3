package io.klamm.config.key;

import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;

/** What is stored for a user, a client id or an address. */
public final class ClientKeys {
    public static final ConfigKey<String> SCRAM_SHA_256 = ConfigKey.named("SCRAM-SHA-256", Types.text())
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A user's salted credential for that mechanism.");

    public static final ConfigKey<String> SCRAM_SHA_512 = ConfigKey.named("SCRAM-SHA-512", Types.text())
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("A user's salted credential for that mechanism.");

    public static final ConfigKey<Integer> CONNECTION_CREATION_RATE = ConfigKey.named(
                    "connection_creation_rate", Types.int32(Unit.NONE))
            .defaultsTo(Integer.MAX_VALUE)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("New connections a second from one address beyond which they are held back, then closed.");

    public static final ConfigKey<Long> CONSUMER_BYTE_RATE = ConfigKey.named(
                    "consumer_byte_rate", Types.int64(Unit.BYTES))
            .defaultsTo(Long.MAX_VALUE)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Fetch bytes a second, on each broker, beyond which the client is made to wait.");

    public static final ConfigKey<Double> CONTROLLER_MUTATION_RATE = ConfigKey.named(
                    "controller_mutation_rate", Types.real(Unit.NONE))
            .defaultsTo(2.147483647E9)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs(
                    "Partitions created or deleted a second beyond which the client gets THROTTLING_QUOTA_EXCEEDED.");

    public static final ConfigKey<Long> PRODUCER_BYTE_RATE = ConfigKey.named(
                    "producer_byte_rate", Types.int64(Unit.BYTES))
            .defaultsTo(Long.MAX_VALUE)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Produce bytes a second, on each broker, beyond which the client is made to wait.");

    public static final ConfigKey<Double> REQUEST_PERCENTAGE = ConfigKey.named(
                    "request_percentage", Types.real(Unit.NONE))
            .defaultsTo(2.147483647E9)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Percent of one thread's time beyond which the client is made to wait.");

    private ClientKeys() {}
}
