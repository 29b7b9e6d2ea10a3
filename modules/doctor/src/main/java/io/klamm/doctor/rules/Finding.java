package io.klamm.doctor.rules;

import java.util.List;

/**
 * Something that is wrong. What clients wrote is quoted in it.
 *
 * @param check the name of the check that found it
 * @param what a sentence without its full stop
 * @param commands for a POSIX shell, to be run in this order
 */
public record Finding(String check, Severity severity, String what, String why, String remedy, List<String> commands) {
    /** The graver comes first. */
    public enum Severity {
        /** Clients fail, or data is being lost. */
        CRITICAL,
        WARNING
    }
}
