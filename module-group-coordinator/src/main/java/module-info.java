import org.jspecify.annotations.NullMarked;

/**
 * Consumer groups: who belongs, what each member reads, and how far it has read. One thread owns each group, and its
 * durable state changes only by replaying {@code __consumer_offsets} records, so failover needs no code of its own.
 */
@NullMarked
module io.klamm.group {
    requires transitive io.klamm.core;
    requires com.google.common;
    requires io.klamm.coordinator;
    requires io.klamm.metadata;
    requires io.klamm.replica;

    exports io.klamm.group to
            io.klamm.broker;
    exports io.klamm.group.records to
            io.klamm.broker,
            io.klamm.tools;

    opens io.klamm.group.admin to
            com.google.guice;
    opens io.klamm.group.classic to
            com.google.guice;
    opens io.klamm.group.consumer to
            com.google.guice;
    opens io.klamm.group.offsets to
            com.google.guice;
    opens io.klamm.group.state to
            com.google.guice;
}
