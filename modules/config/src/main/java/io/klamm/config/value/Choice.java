package io.klamm.config.value;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigDef;

/** One of a few words. */
record Choice(List<String> words) implements ValueType<String> {
    @Override
    public ConfigDef.Type kafkaType() {
        return ConfigDef.Type.STRING;
    }

    @Override
    public String parse(String text, Syntax syntax, Consumer<String> slips) {
        if (words.contains(text)) {
            return text;
        }
        for (String word : words) {
            if (syntax != Syntax.STORED && word.equalsIgnoreCase(text)) {
                slips.accept("it is read as " + word);
                return word;
            }
        }
        String cause =
                text.isEmpty() ? "it is empty; " : text.contains(",") ? "it is a list, where one value belongs; " : "";
        throw new BadValueException(cause + "it must be one of " + String.join(", ", words));
    }

    @Override
    public Optional<String> accepted() {
        return Optional.of(String.join(", ", words));
    }
}
