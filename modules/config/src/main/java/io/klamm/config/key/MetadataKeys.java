package io.klamm.config.key;

import io.klamm.config.value.Formats;
import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;

/** The broker's identity, and the quorum that holds cluster state. */
public final class MetadataKeys {
    public static final ConfigKey<Integer> BROKER_ID = ConfigKey.named("broker.id", Types.int32(Unit.NONE))
            .defaultsTo(-1)
            .atLeast(-1)
            .derivedFrom(List.of("node.id"), values -> values.get(MetadataKeys.NODE_ID))
            .describedAs("Number under which this broker registers and appears in replica lists.");

    public static final ConfigKey<Boolean> BROKER_ID_GENERATION_ENABLE = ConfigKey.named(
                    "broker.id.generation.enable", Types.flag())
            .defaultsTo(true)
            .describedAs("A broker without an id draws one from ZooKeeper instead of refusing to start.");

    public static final ConfigKey<String> BROKER_RACK = ConfigKey.named("broker.rack", Types.text())
            .describedAs("Label that placement uses to spread a partition's replicas; shown in Metadata replies.");

    public static final ConfigKey<Integer> CONTROLLER_QUORUM_ELECTION_BACKOFF_MAX_MS = ConfigKey.named(
                    "controller.quorum.election.backoff.max.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(1000)
            .describedAs(
                    "Longest pause before a voter that hears nothing in an election sends its vote again. With several voters it must be from 10 ms to 1 hour.");

    public static final ConfigKey<Integer> CONTROLLER_QUORUM_ELECTION_TIMEOUT_MS = ConfigKey.named(
                    "controller.quorum.election.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(1000)
            .describedAs(
                    "A voter that hears nothing in an election sends its vote again after a fifth of this, and then doubles the pause. With several voters it must be from 50 ms to 1 hour.");

    public static final ConfigKey<Integer> CONTROLLER_QUORUM_FETCH_TIMEOUT_MS = ConfigKey.named(
                    "controller.quorum.fetch.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(2000)
            .describedAs(
                    "Silence after which a voter gives up on the embedded ensemble's leader, and the leader on a voter. With several voters it must be from 100 ms to 1 hour.");

    public static final ConfigKey<List<String>> CONTROLLER_QUORUM_VOTERS = ConfigKey.named(
                    "controller.quorum.voters", Types.list())
            .defaultsTo(List.of())
            .shaped(Formats.VOTERS)
            .describedAs(
                    "The brokers that run ZooKeeper for the cluster, each with its ZooKeeper client port. Any other broker connects to them. The ids cannot be changed later.");

    public static final ConfigKey<Integer> NODE_ID = ConfigKey.named("node.id", Types.int32(Unit.NONE))
            .defaultsTo(-1)
            .atLeast(-1)
            .fallsBackTo(BROKER_ID)
            .describedAs("Another name for broker.id.");

    public static final ConfigKey<Integer> RESERVED_BROKER_MAX_ID = ConfigKey.named(
                    "reserved.broker.max.id", Types.int32(Unit.NONE))
            .defaultsTo(1000)
            .atLeast(0)
            .describedAs("Highest id that may be chosen by hand; generated ids begin just above.");

    private MetadataKeys() {}
}
