package io.klamm.doctor;

import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.rules.Report;
import io.klamm.doctor.wire.Wire;
import java.time.Duration;
import java.util.List;

/**
 * Examines clusters.
 *
 * @param maxLag the age from which a record that a group has not committed is overdue
 * @param connection the flags by which the commands that it advises reach the cluster
 */
public record Doctor(Duration timeLimit, Duration maxLag, List<String> connection) {
    public static final Duration TIME_LIMIT = Duration.ofSeconds(15);
    public static final Duration MAX_LAG = Duration.ofMinutes(5);

    /**
     * Makes every check, within the time limit.
     *
     * @throws Unanswered if no bootstrap server answers
     */
    public Report examine(Wire wire, long wallMs) {
        return Report.of(Facts.gather(wire.round(timeLimit), wallMs, maxLag), connection);
    }
}
