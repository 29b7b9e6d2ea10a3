package io.klamm.tools.doctor;

import io.klamm.doctor.Doctor;
import io.klamm.doctor.rules.Report;
import io.klamm.doctor.wire.Resolver;
import io.klamm.doctor.wire.Wire;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.ToolException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code klamm doctor}. */
@Command(
        description = {
            "Says what is wrong with a cluster, why, and what to do about it. It changes nothing.",
            "It exits with 0 if all is well, 1 if it could not begin, 2 if it has findings, and 3 if it has none but could not make every check."
        },
        footer = {
            "  ${COMMAND-NAME}",
            "  ${COMMAND-NAME} --bootstrap-server host1:9093 --command-config admin.properties --json"
        })
final class DoctorCommand extends ClientTool {
    private static final int FINDINGS = 2;
    private static final int INCOMPLETE = 3;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "The time for all questions; 15 by default.")
    int timeoutSeconds = (int) Doctor.TIME_LIMIT.toSeconds();

    @Option(
            names = "--max-lag",
            paramLabel = "SECONDS",
            description = "A group is behind once records that it has not committed are this old; 300 by default.")
    int maxLagSeconds = (int) Doctor.MAX_LAG.toSeconds();

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() {
        if (timeoutSeconds < 1 || maxLagSeconds < 1) {
            throw new ToolException("--timeout and --max-lag must be at least 1.");
        }
        Wire wire = closeAtEnd(new Wire(clientSettings(), Resolver.DNS));
        Doctor doctor =
                new Doctor(Duration.ofSeconds(timeoutSeconds), Duration.ofSeconds(maxLagSeconds), connectionFlags());
        Report report = doctor.examine(wire, System.currentTimeMillis());
        json.print(out(), report, () -> out().print(report.text()));
        if (!report.findings().isEmpty()) {
            exitWith(FINDINGS);
        } else if (!report.unchecked().isEmpty()) {
            exitWith(INCOMPLETE);
        }
    }
}
