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

    exports io.klamm.tools.frame to
            io.klamm.cli;

    opens io.klamm.tools.frame to
            info.picocli;
    opens io.klamm.tools.topics to
            info.picocli;
}
