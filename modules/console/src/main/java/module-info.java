import org.jspecify.annotations.NullMarked;

/**
 * The read-only web console. It learns everything as a Kafka client of this broker's own listener, with its visitor's
 * credentials, so the brokers' checks decide what it shows. The page is in the resources, under {@code page}.
 */
@NullMarked
module io.klamm.console {
    requires transitive io.klamm.core;
    requires com.fasterxml.jackson.databind;
    requires io.klamm.doctor;

    exports io.klamm.console to
            io.klamm.broker;

    opens io.klamm.console to
            com.google.guice,
            com.fasterxml.jackson.databind;
    opens io.klamm.console.view to
            com.fasterxml.jackson.databind;
}
