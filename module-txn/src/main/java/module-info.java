import org.jspecify.annotations.NullMarked;

/**
 * Producer ids and transactions. Each broker hands out ids from a block that is its alone. One thread owns each
 * transactional id, whose state changes only by replaying {@code __transaction_state} records, so a new coordinator
 * finishes what the last one had decided.
 */
@NullMarked
module io.klamm.txn {
    requires transitive io.klamm.core;
    requires com.google.common;
    requires io.klamm.coordinator;
    requires io.klamm.metadata;
    requires io.klamm.replica;

    exports io.klamm.txn to
            io.klamm.broker;
    exports io.klamm.txn.records to
            io.klamm.broker,
            io.klamm.tools;
    exports io.klamm.txn.state to
            io.klamm.tools;

    opens io.klamm.txn.api to
            com.google.guice;
    opens io.klamm.txn.post to
            com.google.guice;
    opens io.klamm.txn.producerids to
            com.google.guice;
    opens io.klamm.txn.state to
            com.google.guice;
}
