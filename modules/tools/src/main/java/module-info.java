import org.jspecify.annotations.NullMarked;

/**
 * The operator's commands, one package for each, with the flags and the output of Kafka's. {@code Commands} lists them,
 * and loads only the one that is named.
 */
@NullMarked
module io.klamm.tools {
    requires transitive info.picocli;
    requires transitive io.klamm.core;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires io.klamm.controller;
    requires io.klamm.group;
    requires io.klamm.log;
    requires io.klamm.metadata;
    requires io.klamm.quota;
    requires io.klamm.security;
    requires io.klamm.txn;
    requires io.klamm.zookeeper;
    requires re2j;
    requires io.klamm.doctor;

    exports io.klamm.tools.frame to
            io.klamm.cli;

    opens io.klamm.tools.doctor to
            info.picocli;
    opens io.klamm.tools.acls to
            info.picocli;
    opens io.klamm.tools.cluster to
            info.picocli;
    opens io.klamm.tools.configs to
            info.picocli;
    opens io.klamm.tools.consume to
            info.picocli;
    opens io.klamm.tools.dump to
            info.picocli;
    opens io.klamm.tools.election to
            info.picocli;
    opens io.klamm.tools.frame to
            info.picocli;
    opens io.klamm.tools.groups to
            info.picocli;
    opens io.klamm.tools.logdirs to
            info.picocli;
    opens io.klamm.tools.offsets to
            info.picocli;
    opens io.klamm.tools.perf to
            info.picocli;
    opens io.klamm.tools.produce to
            info.picocli;
    opens io.klamm.tools.reassign to
            info.picocli;
    opens io.klamm.tools.records to
            info.picocli;
    opens io.klamm.tools.runclass to
            info.picocli;
    opens io.klamm.tools.shell to
            info.picocli;
    opens io.klamm.tools.tokens to
            info.picocli;
    opens io.klamm.tools.topics to
            info.picocli;
    opens io.klamm.tools.transactions to
            info.picocli;
}
