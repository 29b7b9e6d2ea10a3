import org.jspecify.annotations.NullMarked;

/**
 * The only module that knows every other. It wires them into a broker, which {@link io.klamm.broker.Broker} starts
 * inside any JVM.
 */
@NullMarked
module io.klamm.broker {
    requires transitive io.klamm.config;
    requires transitive io.klamm.core;
    requires transitive io.klamm.metadata;
    requires com.google.common;
    requires io.klamm.console;
    requires io.klamm.controller;
    requires io.klamm.coordinator;
    requires io.klamm.group;
    requires io.klamm.log;
    requires io.klamm.metrics;
    requires io.klamm.network;
    requires io.klamm.quota;
    requires io.klamm.replica;
    requires io.klamm.security;
    requires io.klamm.txn;

    exports io.klamm.broker;
    exports io.klamm.broker.adopt to
            io.klamm.cli;
    exports io.klamm.broker.wiring to
            io.klamm.cli,
            io.klamm.testkit;
    exports io.klamm.broker.modules to
            io.klamm.cli,
            io.klamm.testkit;

    opens io.klamm.broker.adopt to
            com.google.guice;
    opens io.klamm.broker.modules to
            com.google.guice;

    uses io.klamm.core.spi.KlammModule;
}
