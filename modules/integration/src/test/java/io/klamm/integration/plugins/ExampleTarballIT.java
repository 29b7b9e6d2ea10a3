package io.klamm.integration.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.RunningCommand;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tarball that {@code examples/tarball} assembles. */
class ExampleTarballIT {
    @Test
    void itsAuthorizerDeniesAndItsReporterReports(@TempDir Path folder) throws Exception {
        Path tarball = Distribution.checkout()
                .resolve("examples/tarball/target")
                .resolve(Distribution.tarball().getFileName().toString().replace("klamm-", "klamm-example-tarball-"));
        OwnTarball own = OwnTarball.unpack(tarball, folder, "example.reporter.interval.ms=100");

        Command.Result listing =
                own.distribution().script("klamm", "modules", own.config()).run();
        assertThat(listing.err()).isEmpty();
        assertThat(listing.out())
                .contains(
                        "module io.klamm.examples.reporter.LogReporterModule from plugins/klamm-example-reporter\n  adds 1 ModuleService\n",
                        "example.reporter.interval.ms = 100",
                        "plug-in io.klamm.examples.authorizer.OwnPrefixAuthorizer from plugins/klamm-example-authorizer\n  named by authorizer.class.name");
        assertThat(own.distribution()
                        .script(
                                "klamm",
                                "config",
                                "check",
                                own.config(),
                                "--override",
                                "example.reporter.interval.ms=soon")
                        .run()
                        .err())
                .contains("LogReporterModule refuses its settings", "example.reporter.interval.ms");

        try (RunningCommand broker = own.start()) {
            own.assertItsAuthorizerDecides(broker);
            Await.untilAsserted(
                    () -> assertThat(broker.out()).containsPattern("MessagesInPerSec.*ANONYMOUS.own.*count=1"));
        }
    }
}
