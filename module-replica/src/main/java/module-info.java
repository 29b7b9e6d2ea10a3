import org.jspecify.annotations.NullMarked;

/**
 * This broker's partitions, and the requests that write and read them. The image says which to open, lead and follow; Produce
 * and Fetch then run on the caller's event loop, and leave it only where the log says that it would block.
 */
@NullMarked
module io.klamm.replica {
    requires transitive io.klamm.core;
    requires com.google.common;
    requires io.klamm.log;
    requires io.klamm.metadata;

    exports io.klamm.replica to
            io.klamm.coordinator,
            io.klamm.group,
            io.klamm.txn,
            io.klamm.broker;

    opens io.klamm.replica.fetch to
            com.google.guice;
    opens io.klamm.replica.follow to
            com.google.guice;
    opens io.klamm.replica.offsets to
            com.google.guice;
    opens io.klamm.replica.partition to
            com.google.guice;
    opens io.klamm.replica.produce to
            com.google.guice;
    opens io.klamm.replica.txn to
            com.google.guice;
}
