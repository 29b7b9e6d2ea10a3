package io.klamm.integration.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.Test;

/** Keeps {@code docs/compatibility.md} in step with the broker and with the differential test. */
class CompatibilityPageTest {
    private static final Path PAGE = Path.of("../../docs/compatibility.md");

    @Test
    void theTableOfVersionsIsWhatABrokerAdvertises() throws IOException {
        StringBuilder table = new StringBuilder("| Key | API | Klamm | Kafka 4.4 |\n|---|---|---|---|\n");
        try (TestBroker broker = TestBroker.start();
                RawClient client = RawClient.connect(broker.port())) {
            for (ApiVersionsResponseData.ApiVersion served : client.exchange(
                            new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class)
                    .apiKeys()) {
                ApiKeys api = ApiKeys.forId(served.apiKey());
                table.append("| %d | %s | %s | %s |\n"
                        .formatted(
                                api.id,
                                api.name,
                                range(served.minVersion(), served.maxVersion()),
                                range(api.oldestVersion(), api.latestVersion(false))));
            }
        }

        assertThat(String.join("\n", tableUnder("## APIs and versions")) + "\n")
                .withFailMessage("The table must be:%n%n%s", table)
                .isEqualTo(table.toString());
    }

    @Test
    void eachListedDifferenceHasItsRow() throws IOException {
        assertThat(tableUnder("## Differences in replies").stream()
                        .skip(2)
                        .map(row ->
                                Splitter.on('|').trimResults().splitToList(row).get(1)))
                .containsExactlyElementsOf(KnownDifferences.patternsByName().keySet());
    }

    private static String range(int min, int max) {
        return min == max ? String.valueOf(min) : min + "–" + max;
    }

    private static List<String> tableUnder(String heading) throws IOException {
        return Files.readAllLines(PAGE).stream()
                .dropWhile(line -> !line.equals(heading))
                .dropWhile(line -> !line.startsWith("|"))
                .takeWhile(line -> line.startsWith("|"))
                .toList();
    }
}
