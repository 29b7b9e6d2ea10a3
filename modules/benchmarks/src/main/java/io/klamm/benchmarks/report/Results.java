package io.klamm.benchmarks.report;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The output folder. It has one file of samples for each suite, and a table and a plot of them all.
 *
 * @param suites all names, in the order of the report
 */
public record Results(Path folder, List<String> suites) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Replaces the suite's earlier samples, and renews table and plot. */
    public void save(SuiteResult result) throws IOException {
        Files.createDirectories(folder);
        JSON.writerWithDefaultPrettyPrinter().writeValue(fileOf(result.suite()).toFile(), result);
        report();
    }

    /** Writes table and plot, and returns the table. */
    public String report() throws IOException {
        List<SuiteResult> results = new ArrayList<>();
        for (String suite : suites) {
            if (Files.exists(fileOf(suite))) {
                results.add(JSON.readValue(fileOf(suite).toFile(), SuiteResult.class));
            }
        }
        checkArgument(!results.isEmpty(), "%s holds the samples of no suite", folder);
        String table = results.stream().map(Table::of).collect(joining("\n"));
        Files.writeString(folder.resolve("performance.md"), table);
        Files.writeString(folder.resolve("performance.svg"), Plot.of(results));
        return table;
    }

    private Path fileOf(String suite) {
        return folder.resolve(suite + ".json");
    }
}
