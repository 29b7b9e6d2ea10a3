import org.jspecify.annotations.NullMarked;

/**
 * A state machine on a replicated partition, and FindCoordinator, which tells clients where it runs. One thread owns
 * each partition's state, and what is durable in it changes only by replaying that partition's records, so a new leader
 * needs nothing but the log.
 */
@NullMarked
module io.klamm.coordinator {
    requires transitive io.klamm.core;
    requires com.google.common;
    requires io.klamm.controller;
    requires io.klamm.replica;
    requires re2j;

    exports io.klamm.coordinator to
            io.klamm.broker;
    exports io.klamm.coordinator.format to
            io.klamm.group,
            io.klamm.txn;
    exports io.klamm.coordinator.machine to
            io.klamm.broker,
            io.klamm.group,
            io.klamm.txn;

    opens io.klamm.coordinator.shard to
            com.google.guice;
}
