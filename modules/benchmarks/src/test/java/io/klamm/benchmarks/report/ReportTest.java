package io.klamm.benchmarks.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class ReportTest {
    private static final List<String> ENTRANTS = List.of("old", "new", "klamm");

    private final List<Sample> samples = new ArrayList<>();

    @Test
    void medianIgnoresAnOutlierThatTheSpreadShows() {
        assertThat(Summary.of(List.of(30.0, 9.0, 10.0))).isEqualTo(new Summary(10, 105, 3));
        assertThat(Summary.of(List.of(6.0, 4.0))).isEqualTo(new Summary(5, 20, 2));
    }

    @Test
    void lastEntrantIsComparedWithTheBestOtherInEachFigure() {
        round(Figure.CPU_PER_REQUEST, 60, 80, 10);
        round(Figure.REQUEST_RATE, 20, 40, 100);
        round(Figure.JIT, 2, 2, 1);

        assertThat(result(0).rows())
                .extracting(Row::ratio)
                .containsExactly(OptionalDouble.of(6), OptionalDouble.of(2.5), OptionalDouble.empty());
    }

    @Test
    void tableNeverRoundsAMissUpToItsTarget() {
        round(Figure.CPU_PER_REQUEST, 59.99, 80, 9);
        round(Figure.CPU_PER_REQUEST, 59.99, 80, 11);
        round(Figure.REQUEST_RATE, 20, 40, 1_200);

        assertThat(Table.of(result(0)).lines())
                .containsSequence(
                        "| Workload | Figure | old | new | klamm | Rounds | Ratio | Target | Met |",
                        "|---|---|--:|--:|--:|--:|--:|--:|--:|",
                        "| `small` | CPU, µs/request | 60.0 ±0% | 80.0 ±0% | 10.0 ±10% | 2 | 5.99× | 6× | **no** |",
                        "| `small` | 1,000 requests/s | 20.0 | 40.0 | 1,200 | 1 | 30× | 3× | yes |");
    }

    @Test
    void busyMachineOrColdPeerVoidsTheResult() {
        round(Figure.JIT, 25, 26, 90);

        assertThat(result(25).doubts()).containsExactly("new was still cold");
        assertThat(Table.of(result(26))).contains("**Void:** the machine was busy; new was still cold.");
    }

    @Test
    void barEndsAtItsMarkWhenTheRatioEqualsTheTarget() throws Exception {
        round(Figure.CPU_PER_REQUEST, 60, 80, 10);
        round(Figure.REQUEST_RATE, 20, 40, 10);

        Element svg = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(Plot.of(List.of(result(0))).getBytes(UTF_8)))
                .getDocumentElement();

        // The first of each class is the legend's.
        Element met = find(svg, "met").get(1);
        Element missed = find(svg, "missed").get(1);
        assertThat(end(met)).isCloseTo(number(find(svg, "target").get(1), "x1"), within(0.2));
        assertThat(end(missed)).as("a ratio below 1 points left from 1×").isCloseTo(number(met, "x"), within(0.2));
        assertThat(svg.getTextContent()).contains("0.25× (target 3×)");
    }

    @Test
    void reportJoinsTheSuitesOfSeparateRuns(@TempDir Path folder) throws IOException {
        round(Figure.CPU_PER_REQUEST, 60, 80, 10);
        SuiteResult failed =
                new SuiteResult("growth", List.of("klamm"), "a machine", 1, 0, Map.of("scale", "a crash"), List.of());
        List<String> suites = List.of("single", "replicated", "growth");

        new Results(folder, suites).save(failed);
        new Results(folder, suites).save(result(0));

        assertThat(Files.readString(folder.resolve("performance.md")))
                .isEqualTo(Table.of(result(0)) + "\n" + Table.of(failed))
                .contains("scale failed with a crash");
        assertThat(Files.readString(folder.resolve("performance.svg"))).contains("6× (target 6×)");
    }

    private void round(Figure figure, double... values) {
        for (int i = 0; i < values.length; i++) {
            samples.add(new Sample("small", figure, ENTRANTS.get(i), values[i]));
        }
    }

    private SuiteResult result(double busyPercent) {
        return new SuiteResult("single", ENTRANTS, "a machine", 1, busyPercent, Map.of(), samples);
    }

    private static List<Element> find(Element svg, String className) {
        NodeList all = svg.getElementsByTagName("*");
        return IntStream.range(0, all.getLength())
                .mapToObj(i -> (Element) all.item(i))
                .filter(element -> element.getAttribute("class").equals(className))
                .toList();
    }

    private static double end(Element bar) {
        return number(bar, "x") + number(bar, "width");
    }

    private static double number(Element element, String attribute) {
        return Double.parseDouble(element.getAttribute(attribute));
    }
}
