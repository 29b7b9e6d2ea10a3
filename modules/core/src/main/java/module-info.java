import org.jspecify.annotations.NullMarked;

/**
 * What subsystems share without importing each other: how a request is served, the order of start and stop, time and
 * threads, and this broker's identity. It holds no state of the broker's own.
 */
@NullMarked
module io.klamm.core {
    requires transitive com.google.guice;
    requires transitive io.klamm.config;
    requires transitive jakarta.inject;
    requires transitive kafka.clients;
    requires transitive org.slf4j;
    requires com.google.common;
    requires static transitive org.jspecify;

    exports io.klamm.core.spi;
    exports io.klamm.core to
            io.klamm.log,
            io.klamm.metadata,
            io.klamm.network,
            io.klamm.replica,
            io.klamm.controller,
            io.klamm.coordinator,
            io.klamm.broker;
    exports io.klamm.core.api to
            io.klamm.log,
            io.klamm.metadata,
            io.klamm.network,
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
    exports io.klamm.core.http to
            io.klamm.console,
            io.klamm.metadata,
            io.klamm.metrics,
            io.klamm.broker;
    exports io.klamm.core.identity to
            io.klamm.console,
            io.klamm.metrics,
            io.klamm.log,
            io.klamm.metadata,
            io.klamm.network,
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
    exports io.klamm.core.lifecycle to
            io.klamm.console,
            io.klamm.metrics,
            io.klamm.log,
            io.klamm.metadata,
            io.klamm.network,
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
    exports io.klamm.core.metrics to
            io.klamm.metrics,
            io.klamm.log,
            io.klamm.metadata,
            io.klamm.network,
            io.klamm.replica,
            io.klamm.controller,
            io.klamm.coordinator,
            io.klamm.group,
            io.klamm.txn,
            io.klamm.quota,
            io.klamm.security,
            io.klamm.broker;
    exports io.klamm.core.plugin to
            io.klamm.metrics,
            io.klamm.replica,
            io.klamm.controller,
            io.klamm.quota,
            io.klamm.security,
            io.klamm.broker,
            io.klamm.cli;
    exports io.klamm.core.quota to
            io.klamm.log,
            io.klamm.network,
            io.klamm.replica,
            io.klamm.controller,
            io.klamm.quota;
    exports io.klamm.core.security to
            io.klamm.console,
            io.klamm.log,
            io.klamm.metadata,
            io.klamm.network,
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
    exports io.klamm.core.tags to
            io.klamm.network,
            io.klamm.controller,
            io.klamm.group,
            io.klamm.replica,
            io.klamm.doctor,
            io.klamm.console;
    exports io.klamm.core.text to
            io.klamm.doctor,
            io.klamm.console,
            io.klamm.metrics,
            io.klamm.tools,
            io.klamm.log,
            io.klamm.metadata,
            io.klamm.network,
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
    exports io.klamm.core.time to
            io.klamm.doctor,
            io.klamm.console,
            io.klamm.metrics,
            io.klamm.log,
            io.klamm.metadata,
            io.klamm.network,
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

    opens io.klamm.core.thread to
            com.google.guice;
    opens io.klamm.core.plugin to
            com.google.guice;
    opens io.klamm.core.lifecycle to
            com.google.guice;
}
