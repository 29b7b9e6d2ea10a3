package io.klamm.tools.frame;

import java.io.InputStream;
import java.io.PrintStream;

/** The streams of one run of a command. A command uses no others, so a test can run it inside its own JVM. */
public record Terminal(InputStream in, PrintStream out, PrintStream err) {
    public static Terminal ofProcess() {
        return new Terminal(System.in, System.out, System.err);
    }

    public void warn(String sentence) {
        err.println("Warning: " + sentence);
    }
}
