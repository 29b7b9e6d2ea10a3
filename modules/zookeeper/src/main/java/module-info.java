/**
 * Apache ZooKeeper, unchanged. Its two jars share packages, which the module path forbids, so the build unpacks both
 * into this module.
 */
module io.klamm.zookeeper {
    requires com.codahale.metrics;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires io.netty.transport.classes.epoll;
    requires java.management;
    requires java.naming;
    requires java.security.jgss;
    requires java.security.sasl;
    requires org.apache.commons.cli;
    requires org.apache.commons.io;
    requires org.slf4j;
    requires snappy.java;

    exports org.apache.jute;
    exports org.apache.zookeeper;
    exports org.apache.zookeeper.admin;
    exports org.apache.zookeeper.cli;
    exports org.apache.zookeeper.client;
    exports org.apache.zookeeper.common;
    exports org.apache.zookeeper.data;
    exports org.apache.zookeeper.server;
    exports org.apache.zookeeper.server.admin;
    exports org.apache.zookeeper.server.auth;
    exports org.apache.zookeeper.server.persistence;
    exports org.apache.zookeeper.server.quorum;
    exports org.apache.zookeeper.server.quorum.flexible;
    exports org.apache.zookeeper.util;

    // The broker gives each embedded server its own TLS context, for which ZooKeeper has no API.
    opens org.apache.zookeeper.common;
    opens org.apache.zookeeper.server;
    opens org.apache.zookeeper.server.quorum;
}
