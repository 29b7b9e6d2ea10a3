import org.jspecify.annotations.NullMarked;

/**
 * The cluster's state. ZooKeeper holds it, in Kafka's layout; each broker mirrors it into an immutable image on one
 * thread, and changes it only by conditional writes, whose effect it then sees in that image like everyone else.
 */
@NullMarked
module io.klamm.metadata {
    requires transitive io.klamm.core;
    requires org.pcollections;

    exports io.klamm.metadata to
            io.klamm.replica,
            io.klamm.controller,
            io.klamm.coordinator,
            io.klamm.group,
            io.klamm.txn,
            io.klamm.broker,
            io.klamm.cli,
            io.klamm.testkit;
}
