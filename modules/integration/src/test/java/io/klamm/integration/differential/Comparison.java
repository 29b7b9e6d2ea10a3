package io.klamm.integration.differential;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import java.util.function.BiPredicate;
import org.apache.kafka.common.protocol.ApiKeys;

/** Plays the scripts to Klamm and to a Kafka, and collects where the replies differ. The test's thread owns it. */
final class Comparison {
    private static final int MAX_SHOWN = 200;

    private record Difference(ApiKeys api, String user, String label, String what) {}

    private final Map<Difference, NavigableSet<Integer>> differences = new LinkedHashMap<>();
    private final Set<List<Object>> asked = new HashSet<>();
    private final List<Script> cases = Script.cases();
    private final Script preparation = Script.read(Script.FOLDER.resolve("preparation.txt"));
    private final Server klamm;
    private final Map<ApiKeys, Versions> advertised;
    private final Codec codec;
    private int roundsSoFar;

    Comparison(Server klamm, Codec codec) throws IOException {
        this.klamm = klamm;
        this.codec = codec;
        advertised = klamm.advertised();
    }

    /** Compares the replies in those of Klamm's versions that {@code judges} takes. Others only prepare for them. */
    void against(Server kafka, BiPredicate<ApiKeys, Integer> judges) throws Exception {
        Map<ApiKeys, List<Integer>> judged = new EnumMap<>(ApiKeys.class);
        advertised.forEach((api, versions) -> judged.put(
                api,
                versions.each().stream()
                        .filter(version -> judges.test(api, version))
                        .toList()));
        FutureTask<Map<Round.Question, Object>> ofKlamm = new FutureTask<>(() -> play(klamm, judged));
        new Thread(ofKlamm, "requests to Klamm").start();
        Map<Round.Question, Object> expected = play(kafka, judged);
        Map<Round.Question, Object> actual = ofKlamm.get();
        expected.forEach((question, reply) -> {
            asked.add(List.of(question.api(), question.version(), question.user()));
            compare(question, "", reply, actual.get(question));
        });
        roundsSoFar += cases.stream().mapToInt(script -> script.rounds(judged)).sum();
    }

    /** The advertised versions that {@code user} has not sent to both brokers. */
    List<String> neverSentBy(String user) {
        List<String> missing = new ArrayList<>();
        advertised.forEach((api, versions) -> versions.each().stream()
                .filter(version -> !asked.contains(List.<Object>of(api, version, user)))
                .forEach(version -> missing.add(api.name + " v" + version)));
        return missing;
    }

    /** Each is {@code API versions | user | case | field | Kafka's value | Klamm's value}. */
    List<String> differences() {
        List<String> lines = new ArrayList<>();
        differences.forEach((difference, versions) -> lines.add(String.join(
                " | ",
                difference.api().name + " v" + Versions.describe(versions),
                difference.user(),
                difference.label(),
                difference.what())));
        return lines;
    }

    private Map<Round.Question, Object> play(Server server, Map<ApiKeys, List<Integer>> judged) throws IOException {
        Map<Round.Question, Object> replies = new LinkedHashMap<>();
        try (Connections connections = new Connections(server, codec)) {
            int number = roundsSoFar;
            Round first = new Round(server, connections, number);
            for (Step step : preparation.steps()) {
                first.play(step, step.pinned().orElseThrow(), false);
            }
            for (Script script : cases) {
                for (int i = 0; i < script.rounds(judged); i++) {
                    Round round = new Round(server, connections, number + i);
                    for (Step step : script.steps()) {
                        replies.putAll(play(round, i, step, judged.get(step.api())));
                    }
                }
                number += script.rounds(judged);
            }
        }
        return replies;
    }

    /** An API that has fewer versions than the script has rounds goes through them again. */
    private Map<Round.Question, Object> play(Round round, int index, Step step, List<Integer> judged)
            throws IOException {
        int version = step.pinned()
                .orElseGet(
                        () -> judged.isEmpty() ? advertised.get(step.api()).max() : judged.get(index % judged.size()));
        if (!step.only().has(version)) {
            return Map.of();
        }
        Map<Round.Question, Object> replies =
                round.play(step, version, step.pinned().isEmpty() && index < judged.size());
        return judged.contains(version) ? replies : Map.of();
    }

    private void compare(Round.Question question, String path, Object kafka, Object ours) {
        if (kafka instanceof Map<?, ?> expected
                && ours instanceof Map<?, ?> actual
                && expected.containsKey("Connection") == actual.containsKey("Connection")) {
            for (Object name : Sets.union(expected.keySet(), actual.keySet())) {
                String dot = path.isEmpty() || name.toString().startsWith("[") ? "" : ".";
                compare(question, path + dot + name, expected.get(name), actual.get(name));
            }
        } else if (!Objects.equals(kafka, ours)) {
            String what = String.join(" | ", path.isEmpty() ? "all" : path, show(kafka), show(ours));
            differences
                    .computeIfAbsent(
                            new Difference(question.api(), question.user(), question.label(), what),
                            key -> new TreeSet<>())
                    .add(question.version());
        }
    }

    private static String show(Object value) {
        return value == null
                ? "absent"
                : value.equals("") ? "empty" : Ascii.truncate(value.toString(), MAX_SHOWN, "...");
    }
}
