import org.jspecify.annotations.NullMarked;

/**
 * Shows what the subsystems count, and serves HTTP. The subsystems only add to counters; rates, percentiles and every
 * reader's format are worked out here, on threads that serve no Kafka request.
 */
@NullMarked
module io.klamm.metrics {
    requires transitive com.codahale.metrics;
    requires transitive io.klamm.core;
    requires com.google.common;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.http;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires java.management;

    exports io.klamm.metrics to
            io.klamm.broker;

    opens io.klamm.metrics.series to
            com.google.guice;
    opens io.klamm.metrics.publish to
            com.google.guice;
    opens io.klamm.metrics.prometheus to
            com.google.guice;
    opens io.klamm.metrics.http to
            com.google.guice;
}
