import org.jspecify.annotations.NullMarked;

/**
 * What changes the cluster: the elected controller, a function from the image to guarded writes, and the admin
 * requests, which any broker serves by writing to ZooKeeper and waiting until its own image shows the result.
 */
@NullMarked
module io.klamm.controller {
    requires transitive io.klamm.metadata;
    requires com.google.common;
    requires static ch.qos.logback.classic;

    exports io.klamm.controller to
            io.klamm.coordinator,
            io.klamm.group,
            io.klamm.txn,
            io.klamm.broker,
            io.klamm.testkit;
    exports io.klamm.controller.topics to
            io.klamm.tools;

    opens io.klamm.controller.cluster to
            com.google.guice;
    opens io.klamm.controller.configs to
            com.google.guice;
    opens io.klamm.controller.partitions to
            com.google.guice;
    opens io.klamm.controller.policy to
            com.google.guice;
    opens io.klamm.controller.role to
            com.google.guice;
    opens io.klamm.controller.topics to
            com.google.guice;
}
