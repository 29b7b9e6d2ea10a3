import org.jspecify.annotations.NullMarked;

/**
 * Says what is wrong with a cluster. It is a client like any other and changes nothing: {@code wire} sends questions,
 * {@code facts} holds the answers and what stayed unanswered, and {@code rules} turns them into findings with no I/O.
 */
@NullMarked
module io.klamm.doctor {
    requires transitive io.klamm.core;
    requires transitive com.google.common;

    exports io.klamm.doctor to
            io.klamm.console,
            io.klamm.tools;
    exports io.klamm.doctor.facts to
            io.klamm.console,
            io.klamm.tools;
    exports io.klamm.doctor.rules to
            io.klamm.console,
            io.klamm.tools,
            com.fasterxml.jackson.databind;
    exports io.klamm.doctor.wire to
            io.klamm.console,
            io.klamm.tools;
}
