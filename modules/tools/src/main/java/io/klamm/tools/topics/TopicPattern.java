package io.klamm.tools.topics;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ToolException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The value of {@code --topic}, where it may match several topics. */
final class TopicPattern {
    private TopicPattern() {}

    /** As in Kafka, a comma separates choices, and blanks and the quotes around the whole do not count. */
    static Predicate<String> of(String text) {
        String expression = text.replace(',', '|').replace(" ", "").replaceAll("^[\"']+|[\"']+$", "");
        try {
            return Pattern.compile(expression).asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw new ToolException(
                    "--topic " + UserText.quote(text) + " is no regular expression: " + e.getDescription() + ".");
        }
    }
}
