package io.klamm.integration.differential;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The differences that are meant, under the names that {@code docs/compatibility.md} gives them. */
final class KnownDifferences {
    private KnownDifferences() {}

    /** In a pattern, {@code *} stands for any text within one column. */
    static ListMultimap<String, String> patternsByName() throws IOException {
        ListMultimap<String, String> patterns = LinkedListMultimap.create();
        String name = "";
        for (String line : Files.readAllLines(Script.FOLDER.resolve("differences.txt"))) {
            if (line.startsWith("## ")) {
                name = line.substring("## ".length());
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                patterns.put(name, line);
            }
        }
        return patterns;
    }

    static Predicate<String> matcher(String pattern) {
        return Pattern.compile(Splitter.on('*')
                        .splitToStream(pattern)
                        .map(Pattern::quote)
                        .collect(joining("[^|]*")))
                .asMatchPredicate();
    }
}
