package io.klamm.coordinator.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.seeds.Seeds;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientPatternTest {
    @Test
    void matchesWholeNames() {
        ClientPattern pattern = ClientPattern.compile("logs-\\d{4}-\\d{2}-[a-f]{8}(\\.[a-z]+){0,3}");

        assertThat(pattern.matches("logs-2026-12-abcdefab.eu")).isTrue();
        assertThat(pattern.matches("old-logs-2026-12-abcdefab")).isFalse();
    }

    @Test
    void doesNotBacktrack() {
        assertThat(ClientPattern.compile("(a*)*(a|aa)+b").matches("a".repeat(249)))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "[a;is malformed",
                "(?=a);is malformed",
                "((a{1000}){1000}){1000};multiply",
                "(a{1000})(?i){1000}\\Q\\E{1000};multiply",
                "(a{1000}){6};instructions",
                "(?i)[a-\\x{ffff}];ASCII",
                "(?i)é;ASCII"
            })
    void saysWhyItRefuses(String regex, String words) {
        assertThatThrownBy(() -> ClientPattern.compile(regex))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(words);
    }

    @Test
    void theDeepestPatternsWithinTheLimitsFitOnAStack() {
        int half = ClientPattern.MAX_CHARS / 2 - 1;
        for (String regex : List.of("(".repeat(half) + "a" + ")".repeat(half), "a?".repeat(half), "(a{0,1000}){0,2}")) {
            assertThat(ClientPattern.compile(regex).matches("a")).isTrue();
        }
        assertThatThrownBy(() -> ClientPattern.compile("a".repeat(ClientPattern.MAX_CHARS + 1)))
                .hasMessageContaining("characters");
    }

    @Test
    void anyTextIsRefusedOrCanBeMatched() {
        List<String> parts = List.of(
                "a",
                ".",
                "(",
                ")",
                "(?i)",
                "(?:",
                "[",
                "]",
                "^",
                "-",
                "|",
                "*",
                "?",
                "+",
                "{9}",
                "{0,999}",
                "{",
                "\\",
                "\\Q",
                "\\E",
                "\\pL",
                "\\W",
                "\\xff",
                "\\777",
                "[:alpha:]",
                "(?P<n>");
        AtomicInteger compiled = new AtomicInteger();
        Seeds.forEach(5000, random -> {
            String regex = Stream.generate(() -> Seeds.pick(random, parts))
                    .limit(1 + random.nextInt(8))
                    .collect(joining());
            ClientPattern pattern;
            try {
                pattern = ClientPattern.compile(regex);
            } catch (IllegalArgumentException refused) {
                return;
            }
            compiled.addAndGet(pattern.matches("aaa") ? 1 : 0);
        });
        assertThat(compiled).hasPositiveValue();
    }
}
