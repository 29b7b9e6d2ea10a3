package io.klamm.tools.groups;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ToolException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Option;

/** The flags of {@code --reset-offsets}. */
final class ResetFlags {
    /** Exactly one of these says where the offsets go. */
    static final List<String> TARGETS = List.of(
            "--to-earliest",
            "--to-latest",
            "--to-current",
            "--to-offset",
            "--shift-by",
            "--to-datetime",
            "--by-duration",
            "--from-file");

    @Option(names = "--all-topics", description = "Resets every partition that the group has an offset for.")
    boolean allTopics;

    @Option(names = "--to-earliest", description = "To the oldest record.")
    boolean toEarliest;

    @Option(names = "--to-latest", description = "To the end.")
    boolean toLatest;

    @Option(names = "--to-current", description = "To where they are, or else to the end; for --export.")
    boolean toCurrent;

    @Option(names = "--to-offset", paramLabel = "OFFSET", description = "To this offset.")
    long offset;

    @Option(
            names = "--shift-by",
            paramLabel = "N",
            description = "Forward by so many offsets, or back if it is negative.")
    long shift;

    @Option(
            names = "--to-datetime",
            paramLabel = "TIME",
            description = "To the first record since YYYY-MM-DDThh:mm:ss.sss, in UTC unless a zone follows.")
    String dateTime = "";

    @Option(
            names = "--by-duration",
            paramLabel = "DURATION",
            description = "To the first record of the last PnDTnHnMnS, such as PT2H.")
    String duration = "";

    @Option(names = "--from-file", paramLabel = "FILE", description = "To the offsets that --export has written.")
    Path file = Path.of("");

    @Option(names = "--dry-run", description = "Only prints the plan, which is the default.")
    boolean dryRun;

    @Option(names = "--execute", description = "Carries the plan out.")
    boolean execute;

    @Option(names = "--export", description = "Prints the plan as CSV.")
    boolean export;

    long dateTimeMs() {
        DateTimeFormatter form = new DateTimeFormatterBuilder()
                .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
                .appendPattern("[XXX][X]")
                .toFormatter(Locale.ROOT)
                .withZone(ZoneOffset.UTC);
        try {
            return Math.max(0, ZonedDateTime.parse(dateTime, form).toInstant().toEpochMilli());
        } catch (DateTimeException | ArithmeticException e) {
            throw new ToolException(
                    "--to-datetime is " + UserText.quote(dateTime) + "; it must look like 2026-01-31T08:00:00.000.");
        }
    }

    long durationAgoMs() {
        try {
            return Math.max(0, Instant.now().minus(Duration.parse(duration)).toEpochMilli());
        } catch (DateTimeException | ArithmeticException e) {
            throw new ToolException("--by-duration is " + UserText.quote(duration) + "; it must look like P1DT2H30M.");
        }
    }
}
