import org.jspecify.annotations.NullMarked;

/**
 * Listeners, framing, back-pressure and dispatch. A connection belongs to one event loop, which reads a request, runs
 * its handler and writes the reply; nothing here knows what any request means, but for those that open a connection.
 */
@NullMarked
module io.klamm.network {
    requires transitive io.klamm.core;
    requires com.google.common;
    requires io.netty.buffer;
    requires io.netty.common;
    requires io.netty.codec;
    requires io.netty.handler;
    requires io.netty.transport;
    requires io.netty.transport.classes.epoll;
    requires java.management;

    exports io.klamm.network to
            io.klamm.broker;

    opens io.klamm.network.connection to
            com.google.guice;
    opens io.klamm.network.counts to
            com.google.guice;
    opens io.klamm.network.dispatch to
            com.google.guice;
    opens io.klamm.network.listen to
            com.google.guice;
    opens io.klamm.network.login to
            com.google.guice;
    opens io.klamm.network.peer to
            com.google.guice;
}
