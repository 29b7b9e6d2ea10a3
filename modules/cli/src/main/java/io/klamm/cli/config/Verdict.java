package io.klamm.cli.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.cli.logging.BrokerLogging;
import io.klamm.config.InvalidConfigException;
import io.klamm.core.lifecycle.BootException;
import java.io.PrintStream;

/** Runs a command that reads settings, and tells what is wrong with them. */
final class Verdict {
    static final int DONE = 0;
    static final int REFUSED = 1;

    final PrintStream out = new PrintStream(System.out, true, UTF_8);
    private final PrintStream err = new PrintStream(System.err, true, UTF_8);

    /** Returns the exit code. */
    int of(Runnable work) {
        BrokerLogging.silence();
        try {
            work.run();
            return DONE;
        } catch (InvalidConfigException refused) {
            refused.warnings().forEach(this::warn);
            refused.errors().forEach(this::error);
        } catch (BootException refused) {
            error(String.valueOf(refused.getMessage()));
        }
        return REFUSED;
    }

    void warn(String warning) {
        err.println("warning: " + warning);
    }

    void error(String error) {
        err.println("error: " + error);
    }
}
