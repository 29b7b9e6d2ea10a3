package io.klamm.config.value;

import java.util.List;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** The types that keys are declared with. */
public final class Types {
    private Types() {}

    public static ValueType<Short> int16(Unit unit) {
        return new WholeNumber<>(ConfigDef.Type.SHORT, unit, Short.MAX_VALUE, value -> (short) value);
    }

    public static ValueType<Integer> int32(Unit unit) {
        return new WholeNumber<>(ConfigDef.Type.INT, unit, Integer.MAX_VALUE, value -> (int) value);
    }

    public static ValueType<Long> int64(Unit unit) {
        return new WholeNumber<>(ConfigDef.Type.LONG, unit, Long.MAX_VALUE, value -> value);
    }

    public static ValueType<Double> real(Unit unit) {
        return new RealNumber(unit);
    }

    public static ValueType<Boolean> flag() {
        return new Flag();
    }

    public static ValueType<String> text() {
        return new Text(ConfigDef.Type.STRING);
    }

    public static ValueType<String> className() {
        return new Text(ConfigDef.Type.CLASS);
    }

    public static ValueType<Password> secret() {
        return new Secret();
    }

    public static ValueType<String> oneOf(String... words) {
        return new Choice(List.of(words));
    }

    public static ValueType<String> ensemble() {
        return new Ensemble();
    }

    public static ValueType<List<String>> list() {
        return new Items(ConfigDef.Type.LIST, ",", text());
    }

    public static ValueType<List<String>> listOf(String... words) {
        return new Items(ConfigDef.Type.LIST, ",", oneOf(words));
    }

    /** A list that Kafka declares as a string. */
    public static ValueType<List<String>> textList() {
        return new Items(ConfigDef.Type.STRING, ",", text());
    }

    /** Parted by semicolons, because a certificate's subject holds commas. */
    public static ValueType<List<String>> principals() {
        return new Principals(new Items(ConfigDef.Type.STRING, ";", text()));
    }

    static void refuseList(String text) {
        if (text.contains(",") || text.startsWith("[")) {
            throw new BadValueException("it is a list, where one value belongs");
        }
    }
}
