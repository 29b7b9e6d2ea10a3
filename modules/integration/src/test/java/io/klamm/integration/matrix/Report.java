package io.klamm.integration.matrix;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Writes the matrix's report, with a row for each cell and each other test. It is written again after each class, so a run
 * that is cut short leaves one too. The {@code matrix} profile registers it.
 */
public final class Report implements TestExecutionListener {
    private static final Path FOLDER = Path.of(System.getProperty("klamm.matrix.report", "target/matrix"));
    private static final int MAX_NOTE_CHARS = 300;
    private static final String PASSED = "passed";
    private static final String FAILED = "FAILED";
    private static final String NOT_RUN = "NOT RUN";

    private final Path folder;
    private final Table cells = new Table("Result", "Cluster", "JDK", "Fault", "Client", "Codec", "Security", "Note");
    private final Table others = new Table("Result", "Class", "Test", "Seconds", "Note");
    private final Multiset<String> results = HashMultiset.create();
    private final Map<TestIdentifier, Stopwatch> times = new HashMap<>();
    private String note = "";
    private TestPlan plan;

    public Report() {
        this(FOLDER);
    }

    Report(Path folder) {
        this.folder = folder;
    }

    /** Where a round that fails leaves its logs. {@code name} is that of any of its cells. */
    static Path logsOf(String name) {
        return FOLDER.resolve(logsBelowTheReport(name));
    }

    private static String logsBelowTheReport(String name) {
        return "logs/" + Splitter.on('/').splitToStream(name).limit(3).collect(joining("_"));
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        if (plan == null && Files.exists(folder)) {
            try {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        plan = started;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        times.put(test, Stopwatch.createStarted());
        note = "";
    }

    @Override
    public void reportingEntryPublished(TestIdentifier test, ReportEntry entry) {
        note = String.join("; ", entry.getKeyValuePairs().values());
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        add(test, NOT_RUN, reason);
    }

    /** A class gets a row of its own when it fails outside its tests. */
    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String why = result.getThrowable()
                .map(failure -> requireNonNullElse(failure.getMessage(), failure.toString()))
                .orElse("");
        switch (result.getStatus()) {
            case FAILED -> add(test, FAILED, why);
            case ABORTED -> add(test, NOT_RUN, why);
            case SUCCESSFUL -> {
                if (test.isTest()) {
                    add(test, PASSED, note);
                }
            }
        }
        if (test.isContainer()) {
            write();
        }
    }

    private void add(TestIdentifier test, String result, String text) {
        results.add(result);
        String className = classOf(test);
        String shown = Ascii.truncate(CharMatcher.whitespace().trimAndCollapseFrom(text, ' '), MAX_NOTE_CHARS, "...");
        if (className.equals(MatrixIT.class.getName()) && test.isTest()) {
            String logs = logsBelowTheReport(test.getDisplayName());
            List<String> row = new ArrayList<>(List.of(result));
            row.addAll(Splitter.on('/').splitToList(test.getDisplayName()));
            row.add(result.equals(FAILED) && Files.exists(folder.resolve(logs)) ? shown + " (" + logs + ")" : shown);
            cells.add(row);
        } else {
            String seconds = times.containsKey(test)
                    ? Long.toString(times.get(test).elapsed().toSeconds())
                    : "";
            String log = result.equals(FAILED) ? " (../failsafe-reports/" + className + "-output.txt)" : "";
            others.add(List.of(
                    result, className.substring(className.lastIndexOf('.') + 1), nameOf(test), seconds, shown + log));
        }
    }

    private String classOf(TestIdentifier test) {
        return test.getSource().orElse(null) instanceof ClassSource source
                ? source.getClassName()
                : plan.getParent(test).map(this::classOf).orElse("");
    }

    /** With that of its method, if it is one of several runs. */
    private String nameOf(TestIdentifier test) {
        if (test.getSource().orElse(null) instanceof ClassSource) {
            return "";
        }
        return (plan.getParent(test).map(this::nameOf).orElse("") + " "
                        + test.getDisplayName().replaceFirst("^(\\w+)\\(.*\\)$", "$1"))
                .strip();
    }

    private void write() {
        String text = "# The matrix\n\n%d passed, %d failed, %d not run.\n\n## Cells\n\n%s\n## Other tests\n\n%s"
                .formatted(results.count(PASSED), results.count(FAILED), results.count(NOT_RUN), cells, others);
        try {
            Files.writeString(Files.createDirectories(folder).resolve("report.md"), text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
