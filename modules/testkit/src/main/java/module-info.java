import org.jspecify.annotations.NullMarked;

/**
 * Starts the production wiring inside a test's JVM, with only its ports, its folder and perhaps its clock swapped. Only
 * the package {@code engine} touches the broker's classes, so that it can run in a class loader of its own.
 */
@NullMarked
module io.klamm.testkit {
    requires static transitive org.junit.jupiter.api;
    requires com.google.common;
    requires io.klamm.broker;
    requires io.klamm.security;

    exports io.klamm.testkit;
}
