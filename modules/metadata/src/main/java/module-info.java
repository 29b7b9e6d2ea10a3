import org.jspecify.annotations.NullMarked;

/**
 * The cluster's state. ZooKeeper holds it, in Kafka's layout; each broker mirrors it into an immutable image on one
 * thread, and changes it only by conditional writes, whose effect it then sees in that image like everyone else.
 */
@NullMarked
module io.klamm.metadata {
    requires transitive io.klamm.core;
    requires com.fasterxml.jackson.core;
    requires com.google.common;
    requires io.klamm.config;
    requires io.klamm.zookeeper;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires org.pcollections;

    exports io.klamm.metadata to
            io.klamm.tools,
            io.klamm.replica,
            io.klamm.controller,
            io.klamm.coordinator,
            io.klamm.group,
            io.klamm.txn,
            io.klamm.quota,
            io.klamm.security,
            io.klamm.broker,
            io.klamm.cli,
            io.klamm.testkit;
    exports io.klamm.metadata.admin to
            io.klamm.tools,
            io.klamm.controller,
            io.klamm.quota,
            io.klamm.security;
    exports io.klamm.metadata.embedded to
            io.klamm.testkit;
    exports io.klamm.metadata.mirror to
            io.klamm.broker,
            io.klamm.tools,
            io.klamm.controller,
            io.klamm.quota,
            io.klamm.security;
    exports io.klamm.metadata.session to
            io.klamm.broker,
            io.klamm.tools,
            io.klamm.zookeeper,
            io.klamm.controller,
            io.klamm.quota,
            io.klamm.security;
    exports io.klamm.metadata.znode to
            io.klamm.broker,
            io.klamm.tools,
            io.klamm.controller,
            io.klamm.quota,
            io.klamm.security;

    opens io.klamm.metadata.admin to
            com.google.guice;
    opens io.klamm.metadata.embedded to
            com.google.guice;
    opens io.klamm.metadata.identity to
            com.google.guice;
    opens io.klamm.metadata.mirror to
            com.google.guice;
    opens io.klamm.metadata.reports to
            com.google.guice;
    opens io.klamm.metadata.session to
            com.google.guice;
}
