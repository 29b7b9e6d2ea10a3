import org.jspecify.annotations.NullMarked;

/** Segments, indexes, recovery, producer state and log dirs. */
@NullMarked
module io.klamm.log {
    requires transitive io.klamm.config;
    requires transitive io.klamm.core;
    requires com.github.luben.zstd_jni;
    requires com.google.common;
    requires jdk.management;
    requires org.lz4.java;
    requires snappy.java;

    exports io.klamm.log to
            io.klamm.replica,
            io.klamm.broker,
            io.klamm.tools;
    exports io.klamm.log.batch to
            io.klamm.tools;
    exports io.klamm.log.producer to
            io.klamm.tools;
    exports io.klamm.log.segment to
            io.klamm.tools;
    exports io.klamm.log.dirs to
            io.klamm.broker;
    exports io.klamm.log.disk to
            io.klamm.broker;

    opens io.klamm.log.admin to
            com.google.guice;
    opens io.klamm.log.dirs to
            com.google.guice;
    opens io.klamm.log.disk to
            com.google.guice;
}
