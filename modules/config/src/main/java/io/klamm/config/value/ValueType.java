package io.klamm.config.value;

import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigDef;

/** How a key's text becomes a value, and back. */
public interface ValueType<T> {
    /** The type that clients are told. */
    ConfigDef.Type kafkaType();

    /**
     * Reads a value.
     *
     * @param text without blanks around it
     * @param slips is told of each slip that was forgiven
     * @throws BadValueException if the text is no value of this type
     */
    T parse(String text, Syntax syntax, Consumer<String> slips);

    /** The text that parses to {@code value} in every syntax. For a secret, this is the secret. */
    default String format(T value) {
        return String.valueOf(value);
    }

    default Unit unit() {
        return Unit.NONE;
    }

    /** What parts the items, if the values are lists. */
    default Optional<String> separator() {
        return Optional.empty();
    }

    /** What is accepted, if that is less than {@link #kafkaType} suggests. */
    default Optional<String> accepted() {
        return Optional.empty();
    }
}
