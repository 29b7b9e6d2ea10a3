import org.jspecify.annotations.NullMarked;

/** Segments, indexes, recovery, producer state and log dirs. */
@NullMarked
module io.klamm.log {
    requires transitive io.klamm.config;
    requires transitive io.klamm.core;

    exports io.klamm.log to
            io.klamm.replica,
            io.klamm.broker;
}
