import org.jspecify.annotations.NullMarked;

/**
 * Who gets in, and what each may do. The mechanisms of TLS and SASL are those of {@code kafka-clients}; users, tokens
 * and ACLs are in ZooKeeper, in Kafka's layout. Whatever cannot be decided is refused.
 */
@NullMarked
module io.klamm.security {
    requires transitive io.klamm.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires io.klamm.metadata;
    requires io.netty.buffer;
    requires io.netty.handler;
    requires java.security.jgss;
    requires java.security.sasl;
    requires org.jose4j;

    exports io.klamm.security to
            io.klamm.broker,
            io.klamm.cli,
            io.klamm.testkit;
    exports io.klamm.security.acl to
            io.klamm.tools;

    opens io.klamm.security to
            com.google.guice;
    opens io.klamm.security.acl to
            com.google.guice;
    opens io.klamm.security.door to
            com.google.guice,
            kafka.clients;
    opens io.klamm.security.scram to
            com.google.guice;
    opens io.klamm.security.token to
            com.google.guice;
}
