package io.klamm.doctor.rules;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Takes what one rule has to say. */
final class Verdict {
    final List<Finding> findings = new ArrayList<>();
    final Set<String> gaps = new LinkedHashSet<>();

    private final String check;
    private final String connection;

    /** {@code connection} is the options by which a tool reaches the cluster. */
    Verdict(String check, String connection) {
        this.check = check;
        this.connection = connection;
    }

    void critical(String what, String why, String remedy, String... commands) {
        findings.add(new Finding(check, Finding.Severity.CRITICAL, what, why, remedy, List.of(commands)));
    }

    void warn(String what, String why, String remedy, String... commands) {
        findings.add(new Finding(check, Finding.Severity.WARNING, what, why, remedy, List.of(commands)));
    }

    void cannotTell(String why) {
        gaps.add(why);
    }

    /** A line for the shell, with each of {@code arguments} as one word. */
    String command(String tool, Object... arguments) {
        return tool + ".sh " + connection + " "
                + Words.shell(Stream.of(arguments).map(String::valueOf).toList());
    }
}
