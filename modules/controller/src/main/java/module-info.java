import org.jspecify.annotations.NullMarked;

/**
 * What changes the cluster: the elected controller, a function from the image to guarded writes, and the admin
 * requests, which any broker serves by writing to ZooKeeper and waiting until its own image shows the result.
 */
@NullMarked
module io.klamm.controller {
    requires transitive io.klamm.metadata;

    exports io.klamm.controller to
            io.klamm.coordinator,
            io.klamm.group,
            io.klamm.txn,
            io.klamm.broker,
            io.klamm.testkit;
}
