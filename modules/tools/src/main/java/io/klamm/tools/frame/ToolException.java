package io.klamm.tools.frame;

/** Ends a command with exit code 1. Its message is the one sentence that the operator reads. */
public final class ToolException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ToolException(String sentence) {
        super(sentence);
    }

    /** Reads "{@code what}: why", where the reason is taken from the cause. */
    public ToolException(String what, Throwable cause) {
        super(what + ": " + Failures.reason(cause), cause);
    }
}
