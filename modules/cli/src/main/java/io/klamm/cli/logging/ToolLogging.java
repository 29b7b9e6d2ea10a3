package io.klamm.cli.logging;

/** A tool speaks for itself, so it starts no logging, unless the operator names a Logback file to see the clients' log. */
public final class ToolLogging {
    private ToolLogging() {}

    /** Has an effect only before the first logger is made. */
    public static void turnOff() {
        if (System.getProperty("logback.configurationFile") == null) {
            System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
            System.setProperty("slf4j.internal.verbosity", "WARN");
        }
    }
}
