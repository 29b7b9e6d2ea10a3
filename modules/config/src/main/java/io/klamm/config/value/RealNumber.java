package io.klamm.config.value;

import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigDef;

/** A double. */
record RealNumber(Unit unit) implements ValueType<Double> {
    @Override
    public ConfigDef.Type kafkaType() {
        return ConfigDef.Type.DOUBLE;
    }

    @Override
    public Double parse(String text, Syntax syntax, Consumer<String> slips) {
        double value = Amount.parse(text, unit, syntax, slips).value().doubleValue();
        if (value == Double.NEGATIVE_INFINITY) {
            throw new BadValueException("it is out of range: it must be at least " + -Double.MAX_VALUE);
        }
        // The largest double is a default, and rounding its digits takes it over the edge.
        return Math.min(value, Double.MAX_VALUE);
    }
}
