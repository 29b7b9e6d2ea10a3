package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Packages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

class ReportTest {
    /** Maven runs no nested class by itself. */
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Sample {
        @Test
        void failing() throws IOException {
            throw Packages.missing("a|b", "ab");
        }

        @Test
        void lacking() {
            Assumptions.abort("no JDK");
        }

        @Test
        void passing(TestReporter reporter) {
            reporter.publishEntry("7 records");
        }
    }

    @Test
    void eachTestHasARowAndWhatAnEarlierRunLeftIsGone(@TempDir Path folder) throws IOException {
        Path stale = Files.createDirectory(folder.resolve("logs"));

        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(Sample.class))
                                .enableImplicitConfigurationParameters(false)
                                .build(),
                        new Report(folder));

        assertThat(stale).doesNotExist();
        assertThat(Files.readString(folder.resolve("report.md")))
                .contains(
                        "1 passed, 1 failed, 1 not run.",
                        "a\\|b is missing: install the package ab (../failsafe-reports/")
                .containsPattern("\\| FAILED  \\| ReportTest.Sample \\| failing \\|")
                .containsPattern("\\| NOT RUN \\| .* lacking .* no JDK \\|")
                .containsPattern("\\| passed  \\| .* passing .* 7 records \\|");
    }
}
