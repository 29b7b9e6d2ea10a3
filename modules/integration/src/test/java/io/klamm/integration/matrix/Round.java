package io.klamm.integration.matrix;

import com.google.common.base.Throwables;
import com.google.common.collect.Multimaps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The cells that go through one fault on one cluster, all at once. */
final class Round {
    /** {@code note} is for the report. A cell without {@code failure} has passed. */
    record Outcome(String note, Optional<Throwable> failure) {
        static Outcome failed(Throwable failure) {
            return new Outcome("", Optional.of(failure));
        }
    }

    /** Brings the fault about, and mends it. */
    interface Trouble {
        void cause(Strikes strikes) throws Exception;
    }

    private interface Step {
        void run() throws Exception;
    }

    private final Site site;
    private final List<Flow> flows = new ArrayList<>();
    private final Map<Cell, Outcome> outcomes = new HashMap<>();

    private Round(Site site) {
        this.site = site;
    }

    /** The first cell is the pilot's. If any fails, the logs of brokers and clients are left in {@code logs}. */
    static Map<Cell, Outcome> run(Site site, List<Cell> cells, Trouble trouble, Path logs) throws IOException {
        Round round = new Round(site);
        try (Belongings belongings = new Belongings()) {
            List<Cell> ready = cells.stream()
                    .filter(cell ->
                            round.attempt(List.of(cell), () -> cell.client().require(cell.codec())))
                    .toList();
            for (List<Cell> own :
                    Multimaps.asMap(Multimaps.index(ready, Cell::client)).values()) {
                round.flows.add(belongings.add(new Flow(site, own)));
            }
            round.attempt(ready, () -> round.goThrough(trouble));
            if (!allPassed(round.outcomes)) {
                round.keepLogs(Files.createDirectories(logs));
            }
        } catch (IllegalStateException notClosed) {
            if (allPassed(round.outcomes)) {
                throw notClosed;
            }
        }
        return round.outcomes;
    }

    static boolean allPassed(Map<Cell, Outcome> outcomes) {
        return outcomes.values().stream().allMatch(outcome -> outcome.failure().isEmpty());
    }

    /** A guest that fails takes only its own cells with it. */
    private void goThrough(Trouble trouble) throws Exception {
        Flow pilot = flows.get(0);
        List<Flow> started = new ArrayList<>(List.of(pilot));
        flows.stream()
                .skip(1)
                .filter(guest -> attempt(guest.cells(), guest::start))
                .forEach(started::add);
        pilot.start();
        site.awaitWhole();
        pilot.awaitWrites();
        trouble.cause(new Strikes(site, pilot));
        started.removeIf(flow -> !attempt(flow.cells(), flow::finish));
        for (Flow flow : started) {
            attempt(flow.cells(), () -> check(flow));
        }
    }

    private void check(Flow flow) {
        Iterator<Tally> tallies = flow.settle().iterator();
        for (Cell cell : flow.cells()) {
            attempt(
                    List.of(cell),
                    () -> outcomes.put(cell, new Outcome(flow.check(cell, tallies.next()), Optional.empty())));
        }
    }

    /** False if it has failed, and those cells with it. */
    private boolean attempt(List<Cell> cells, Step step) {
        try {
            step.run();
            return true;
        } catch (Exception | AssertionError failure) {
            cells.forEach(cell -> outcomes.putIfAbsent(cell, Outcome.failed(failure)));
            return false;
        }
    }

    private void keepLogs(Path folder) throws IOException {
        Files.write(
                folder.resolve("failures.log"),
                outcomes.entrySet().stream()
                        .flatMap(each -> each.getValue().failure().stream()
                                .map(failure ->
                                        each.getKey().name() + ": " + Throwables.getStackTraceAsString(failure)))
                        .toList());
        site.keepLogs(folder);
        for (Flow flow : flows) {
            flow.keepLogs(folder);
        }
    }
}
