package io.klamm.integration.differential;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;

/** A file of requests, in the language that {@code differential/README.md} among the test resources describes. */
record Script(String name, List<Step> steps) {
    static final Path FOLDER = Path.of("src/test/resources/differential");

    private static final Pattern CALL = Pattern.compile("&(\\w+)\\(([^()]*)\\)");

    static List<Script> cases() throws IOException {
        List<Script> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.list(FOLDER.resolve("cases"))) {
            for (Path file : files.sorted().toList()) {
                scripts.add(read(file));
            }
        }
        return scripts;
    }

    static Script read(Path file) throws IOException {
        String text = Files.readString(FOLDER.resolve("macros.txt")) + Files.readString(file);
        Map<String, String> macros = new HashMap<>();
        List<Step> steps = new ArrayList<>();
        for (String line :
                text.replaceAll("(?m)^#.*", "").replaceAll("\n +", " ").lines().toList()) {
            if (line.startsWith("define ")) {
                List<String> words = Splitter.on(' ').limit(3).splitToList(line);
                macros.put(words.get(1), words.get(2));
            } else if (!line.isEmpty()) {
                Splitter.on(" ;; ").split(expand(line, macros)).forEach(step -> steps.add(Step.parse(step)));
            }
        }
        return new Script(file.getFileName().toString(), steps);
    }

    /** How often it must run for each of its APIs to be sent in all of {@code versions}. */
    int rounds(Map<ApiKeys, List<Integer>> versions) {
        return steps.stream()
                .filter(step -> step.pinned().isEmpty())
                .mapToInt(step -> versions.getOrDefault(step.api(), List.of()).size())
                .max()
                .orElse(0);
    }

    private static String expand(String line, Map<String, String> macros) {
        String expanded = CALL.matcher(line).replaceAll(call -> {
            String body = requireNonNull(macros.get(call.group(1)), () -> "No macro is named " + call.group(1));
            List<String> arguments = Splitter.on(';').trimResults().splitToList(call.group(2));
            for (int i = 0; i < arguments.size(); i++) {
                body = body.replace("$" + (i + 1), arguments.get(i));
            }
            return Matcher.quoteReplacement(body.replaceAll("\\$\\d", ""));
        });
        return expanded.equals(line) ? line : expand(expanded, macros);
    }
}
