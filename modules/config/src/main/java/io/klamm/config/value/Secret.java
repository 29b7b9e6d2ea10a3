package io.klamm.config.value;

import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** Text that is never shown. */
record Secret() implements ValueType<Password> {
    @Override
    public ConfigDef.Type kafkaType() {
        return ConfigDef.Type.PASSWORD;
    }

    @Override
    public Password parse(String text, Syntax syntax, Consumer<String> slips) {
        return new Password(text);
    }

    @Override
    public String format(Password value) {
        return value.value();
    }
}
