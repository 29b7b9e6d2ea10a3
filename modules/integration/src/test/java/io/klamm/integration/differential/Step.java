package io.klamm.integration.differential;

import com.google.common.base.Splitter;
import com.typesafe.config.ConfigFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;

/**
 * One request of a {@link Script}.
 *
 * @param only the versions in which it is sent
 * @param pinned the one version of a step that prepares or checks others
 * @param user who sends it, if not each of the usual three
 * @param keeps the variables that it sets, with their paths in the reply
 * @param until what the reply must hold before the script goes on
 */
record Step(
        ApiKeys api,
        Versions only,
        Optional<Integer> pinned,
        Optional<String> user,
        String label,
        Map<String, Object> request,
        Map<String, String> keeps,
        Optional<Pattern> until) {

    private static final Pattern HEAD =
            Pattern.compile("(\\w+)(?:@(\\d+))?(?: v(\\S+))?(?: as (\\w+))? \"([^\"]+)\"(.*)");

    static Step parse(String line) {
        List<String> parts = Splitter.on(" | ").trimResults().splitToList(line);
        Matcher head = HEAD.matcher(parts.get(0));
        if (!head.matches()) {
            throw new IllegalArgumentException("This is no step: " + line);
        }
        Map<String, String> keeps = new HashMap<>();
        Optional<Pattern> until = Optional.empty();
        for (String clause : parts.subList(1, parts.size())) {
            List<String> words = Splitter.on(' ').limit(2).splitToList(clause);
            switch (words.get(0)) {
                case "keep" ->
                    keeps.putAll(Splitter.on(' ').withKeyValueSeparator('=').split(words.get(1)));
                case "until" -> until = Optional.of(Pattern.compile(words.get(1)));
                default -> throw new IllegalArgumentException("This is no clause: " + clause);
            }
        }
        return new Step(
                Stream.of(ApiKeys.values())
                        .filter(api -> api.name.equals(head.group(1)))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("No API is named " + head.group(1))),
                head.group(3) == null ? Versions.ALL : Versions.parse(head.group(3)),
                Optional.ofNullable(head.group(2)).map(Integer::valueOf),
                Optional.ofNullable(head.group(4)),
                head.group(5),
                ConfigFactory.parseString(head.group(6)).root().unwrapped(),
                keeps,
                until);
    }
}
