package io.klamm.config.value;

import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigDef;

/** A boolean. */
record Flag() implements ValueType<Boolean> {
    private static final Map<String, Boolean> HOCON_WORDS = Map.of("yes", true, "on", true, "no", false, "off", false);

    @Override
    public ConfigDef.Type kafkaType() {
        return ConfigDef.Type.BOOLEAN;
    }

    @Override
    public Boolean parse(String text, Syntax syntax, Consumer<String> slips) {
        String word = text.toLowerCase(Locale.ROOT);
        if (word.equals("true") || word.equals("false")) {
            return word.equals("true");
        }
        Boolean value = HOCON_WORDS.get(word);
        if (value != null && syntax == Syntax.HOCON) {
            return value;
        }
        Types.refuseList(text);
        throw new BadValueException((text.isEmpty() ? "it is empty; " : "") + "it must be true or false");
    }
}
