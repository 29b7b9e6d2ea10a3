package io.klamm.config.key;

import com.google.common.base.CharMatcher;
import io.klamm.config.value.BadValueException;
import io.klamm.config.value.Quote;
import io.klamm.config.value.Shape;
import io.klamm.config.value.Syntax;
import io.klamm.config.value.Types;
import io.klamm.config.value.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.config.ConfigDef;

/**
 * One key's declaration. Parsing, checks, DescribeConfigs and the reference page all derive from it.
 *
 * @param defaultText the default as the manual gives it, which is the same on every machine
 * @param notes older defaults and common misreadings
 * @param successor what to write instead, if the key is an old one
 * @param whyNoEffect why the key steers nothing, if so
 */
public record ConfigKey<T>(
        String name,
        ValueType<T> type,
        Optional<T> defaultValue,
        Optional<String> defaultText,
        Optional<Shape<T>> shape,
        Optional<Fallback<T>> fallback,
        UpdateMode updateMode,
        boolean perListener,
        Optional<String> successor,
        Optional<String> whyNoEffect,
        String description,
        List<String> notes) {

    private static final CharMatcher FULL_WIDTH = CharMatcher.anyOf("：，＝；");

    /** How a key that is not set takes its value from the broker keys {@code from}, the strongest first. */
    public record Fallback<T>(List<String> from, Function<Values, Optional<T>> derive) {}

    static <T> KeyBuilder<T> named(String name, ValueType<T> type) {
        return new KeyBuilder<>(name, type);
    }

    /**
     * Reads and checks a value.
     *
     * @return nothing if the text is empty and the key is one that may be unset
     * @throws BadValueException if the text is no value of this key
     */
    public Optional<T> parse(String text, Syntax syntax, Consumer<String> slips) {
        String trimmed = isSecret() ? text.trim() : CharMatcher.whitespace().trimFrom(text);
        refuseFullWidth(trimmed);
        T value = type.parse(trimmed, syntax, slips);
        shape.ifPresent(each -> each.check().accept(value));
        boolean unset = trimmed.isEmpty() && (defaultValue.isEmpty() || type.kafkaType() == ConfigDef.Type.CLASS);
        return unset ? Optional.empty() : Optional.of(value);
    }

    /** Its value among {@code values} as Kafka would write it. For a secret, this is the secret. */
    public Optional<String> textIn(Values values) {
        return values.find(this).map(type::format);
    }

    public boolean isSecret() {
        return type.kafkaType() == ConfigDef.Type.PASSWORD;
    }

    /** The values that are accepted, if not all of the type's are. */
    public Optional<String> accepted() {
        return shape.map(Shape::accepted).or(type::accepted);
    }

    /** The broker keys that this one falls back to, the strongest first. */
    public List<String> fallsBackTo() {
        return fallback.map(Fallback::from).orElse(List.of());
    }

    /** The start of a sentence about {@code text} as the value of {@code setAs}, which never shows a secret. */
    public String mention(String setAs, String text) {
        return Quote.oneLine(setAs) + (isSecret() ? " is set" : " is " + Quote.of(text));
    }

    /** Free text may hold such signs, but not at its start, where one was meant to part it from its key. */
    private void refuseFullWidth(String text) {
        int at = FULL_WIDTH.indexIn(text);
        boolean freeText = type.equals(Types.text()) && shape.isEmpty();
        if (!isSecret() && (at == 0 || (at > 0 && !freeText))) {
            throw new BadValueException(
                    "it has the full-width sign " + text.charAt(at) + " where the plain one belongs");
        }
    }
}
