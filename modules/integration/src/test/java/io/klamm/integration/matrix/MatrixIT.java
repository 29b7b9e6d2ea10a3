package io.klamm.integration.matrix;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Multimaps;
import io.klamm.integration.fixture.ProcessCluster.Kind;
import io.klamm.integration.fixture.Setup;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestReporter;

/** Runs the cells of the {@link Plan}. Faults are mostly waiting, so the kinds of cluster run side by side. */
@Tag("matrix")
class MatrixIT {
    private final Map<Cell, CompletableFuture<Round.Outcome>> outcomes = new LinkedHashMap<>();
    private final List<Thread> threads = new ArrayList<>();

    @TestFactory
    Stream<DynamicTest> cells(TestReporter reporter) {
        Plan.select(System.getProperty(Plan.SELECTION, ""))
                .forEach(cell -> outcomes.put(cell, new CompletableFuture<>()));
        for (Kind kind : Kind.values()) {
            Thread thread =
                    new Thread(() -> Stream.of(Jdk.values()).forEach(jdk -> runRounds(kind, jdk)), Cell.label(kind));
            threads.add(thread);
            thread.start();
        }
        return outcomes.keySet().stream()
                .map(cell -> DynamicTest.dynamicTest(cell.name(), () -> {
                    Round.Outcome outcome = outcomes.get(cell).join();
                    if (outcome.failure().isPresent()) {
                        throw outcome.failure().get();
                    }
                    reporter.publishEntry(cell.name(), outcome.note());
                }));
    }

    @AfterEach
    void awaitTheClustersEnd() throws InterruptedException {
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** A round that fails may leave its fault behind, so the next gets a new cluster. */
    private void runRounds(Kind kind, Jdk jdk) {
        List<Cell> chosen = outcomes.keySet().stream()
                .filter(cell -> cell.cluster() == kind && cell.jdk() == jdk)
                .toList();
        boolean secured =
                chosen.stream().map(MatrixIT::pilotOf).anyMatch(cell -> cell.security() != Security.PLAINTEXT);
        Deque<List<Cell>> rounds = new ArrayDeque<>(
                Multimaps.asMap(Multimaps.index(chosen, Cell::fault)).values());
        while (!rounds.isEmpty()) {
            List<Cell> current = rounds.peek();
            try (Site site = new Site(kind, jdk, secured, id -> Setup.of(Map.of()))) {
                boolean sound = true;
                while (sound && !rounds.isEmpty()) {
                    current = rounds.peek();
                    sound = run(site, current);
                    rounds.remove();
                }
            } catch (Throwable failure) {
                rounds.remove(current);
                current.forEach(cell -> outcomes.get(cell).complete(Round.Outcome.failed(failure)));
            }
        }
    }

    private boolean run(Site site, List<Cell> chosen) throws IOException {
        Cell pilot = pilotOf(chosen.get(0));
        List<Cell> cells =
                Stream.concat(Stream.of(pilot), chosen.stream()).distinct().toList();
        Stopwatch time = Stopwatch.createStarted();
        Map<Cell, Round.Outcome> found = Round.run(site, cells, pilot.fault()::strike, Report.logsOf(pilot.name()));
        System.out.println("The round of " + pilot.name() + " took " + time);
        chosen.forEach(cell -> outcomes.get(cell).complete(found.get(cell)));
        return Round.allPassed(found);
    }

    /** The first cell of a round, which runs even if it is not chosen. */
    private static Cell pilotOf(Cell cell) {
        return Plan.cells().stream()
                .filter(other ->
                        other.cluster() == cell.cluster() && other.jdk() == cell.jdk() && other.fault() == cell.fault())
                .findFirst()
                .orElseThrow();
    }
}
