import org.jspecify.annotations.NullMarked;

/** The klamm command. It alone owns the process: its logging, its signals and its exit code. */
@NullMarked
module io.klamm.cli {
    requires ch.qos.logback.classic;
    requires ch.qos.logback.core;
    requires com.google.common;
    requires info.picocli;
    requires io.klamm.broker;
    requires io.klamm.security;
    requires io.klamm.tools;
    requires java.management;
    requires io.klamm.zookeeper;
    requires java.security.sasl;

    opens io.klamm.cli to
            info.picocli;
    opens io.klamm.cli.completion to
            info.picocli;
    opens io.klamm.cli.config to
            info.picocli;
    opens io.klamm.cli.start to
            info.picocli;
    opens io.klamm.cli.users to
            info.picocli;
    opens io.klamm.cli.zookeeper to
            info.picocli;

    provides ch.qos.logback.classic.spi.Configurator with
            io.klamm.cli.logging.CommandLogging;
}
