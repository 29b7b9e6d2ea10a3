package io.klamm.tools.offsets;

import com.google.common.base.Splitter;
import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ToolException;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.kafka.common.TopicPartition;

/** Chooses partitions by their topic's name and their number. */
record Selector(Pattern topics, IntPredicate numbers) {
    private static final Pattern ITEM = Pattern.compile("([^:]*)(?::(?:([0-9]{1,9})|([0-9]{1,9})?-([0-9]{1,9})?)?)?");

    /** Either part stands for all if it is empty. */
    static Selector of(String topics, Set<Integer> numbers) {
        return new Selector(pattern(topics), number -> numbers.isEmpty() || numbers.contains(number));
    }

    /** Reads the value of {@code --topic-partitions}. */
    static List<Selector> parseAll(String items) {
        return Splitter.on(',').splitToStream(items).map(Selector::parse).toList();
    }

    private static Selector parse(String item) {
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            throw new ToolException(
                    UserText.quote(item) + " does not have the form TOPIC, TOPIC:N or TOPIC:FROM-BELOW.");
        }
        if (parts.group(2) != null) {
            return of(parts.group(1), Set.of(Integer.valueOf(parts.group(2))));
        }
        int from = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        int below = parts.group(4) == null ? Integer.MAX_VALUE : Integer.parseInt(parts.group(4));
        return new Selector(pattern(parts.group(1)), number -> number >= from && number < below);
    }

    /** As in Kafka's tools, a comma separates alternatives too. */
    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(
                    text.isEmpty() ? ".*" : text.replace(',', '|').replace(" ", ""));
        } catch (PatternSyntaxException e) {
            throw new ToolException(UserText.quote(text) + " is no regular expression: " + e.getDescription() + ".");
        }
    }

    boolean takes(String topic) {
        return topics.matcher(topic).matches();
    }

    boolean takes(TopicPartition partition) {
        return takes(partition.topic()) && numbers.test(partition.partition());
    }
}
