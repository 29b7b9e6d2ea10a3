import org.jspecify.annotations.NullMarked;

/**
 * How much each client may ask of a broker, and how fast replicas are copied. The quotas are in ZooKeeper, in Kafka's
 * layout; what has been used of them is in each broker's memory.
 */
@NullMarked
module io.klamm.quota {
    requires transitive io.klamm.core;
    requires com.google.common;
    requires io.klamm.metadata;

    exports io.klamm.quota to
            io.klamm.broker;
    exports io.klamm.quota.rule to
            io.klamm.tools;

    opens io.klamm.quota.admin to
            com.google.guice;
    opens io.klamm.quota.callback to
            com.google.guice;
    opens io.klamm.quota.client to
            com.google.guice;
    opens io.klamm.quota.replication to
            com.google.guice;
    opens io.klamm.quota.rule to
            com.google.guice;
}
