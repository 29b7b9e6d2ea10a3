package io.klamm.config.value;

import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;

/** Free text, or the name of a class, which is not loaded here. */
record Text(ConfigDef.Type kafkaType) implements ValueType<String> {
    private static final Pattern CLASS_NAME = Pattern.compile("[\\p{javaJavaIdentifierPart}.]*");

    @Override
    public String parse(String text, Syntax syntax, Consumer<String> slips) {
        if (kafkaType == ConfigDef.Type.CLASS && !CLASS_NAME.matcher(text).matches()) {
            Types.refuseList(text);
            throw new BadValueException("it must be the name of a class");
        }
        return text;
    }
}
