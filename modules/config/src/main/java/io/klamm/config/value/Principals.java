package io.klamm.config.value;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;

/** The items of {@code super.users}, which semicolons part, since a certificate's subject holds commas. */
record Principals(Items items) implements ValueType<List<String>> {
    private static final Pattern COMMA_BETWEEN_TWO = Pattern.compile(",\\s*(User|Group):");

    @Override
    public ConfigDef.Type kafkaType() {
        return items.kafkaType();
    }

    @Override
    public List<String> parse(String text, Syntax syntax, Consumer<String> slips) {
        if (COMMA_BETWEEN_TWO.matcher(text).find()) {
            slips.accept("only a semicolon parts principals, so a comma makes one of two; it stays as written");
        }
        return items.parse(text, syntax, slips);
    }

    @Override
    public String format(List<String> value) {
        return items.format(value);
    }

    @Override
    public Optional<String> separator() {
        return items.separator();
    }
}
