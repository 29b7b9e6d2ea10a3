import org.jspecify.annotations.NullMarked;

/**
 * Every setting, typed and checked, with its loading and layering. Each key is declared once, in
 * {@code io.klamm.config.key}; subsystems read immutable, typed views of the result, and never a string.
 */
@NullMarked
module io.klamm.config {
    requires transitive com.google.guice;
    requires transitive kafka.clients;
    requires com.google.common;
    requires org.slf4j;
    requires typesafe.config;
    requires static transitive org.jspecify;

    exports io.klamm.config to
            io.klamm.tools,
            io.klamm.console,
            io.klamm.metrics,
            io.klamm.core,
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
}
