/** Starts the production wiring inside a test's JVM. */
module io.klamm.testkit {}
