import org.jspecify.annotations.NullMarked;

/** Starts the production wiring inside a test's JVM, with only its ports, its folder and perhaps its clock swapped. */
@NullMarked
module io.klamm.testkit {
    requires com.google.common;
    requires io.klamm.broker;

    exports io.klamm.testkit;
}
