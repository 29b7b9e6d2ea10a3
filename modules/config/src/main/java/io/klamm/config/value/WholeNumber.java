package io.klamm.config.value;

import java.math.BigDecimal;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;

/** A short, an int or a long. */
record WholeNumber<T>(ConfigDef.Type kafkaType, Unit unit, long max, LongFunction<T> narrow) implements ValueType<T> {
    /** Spreadsheets keep 15 digits and show 6; doubles round up. Whatever is this close to the largest long means it. */
    private static final BigDecimal ROUNDED_MAX_FROM = new BigDecimal("9.22E18");

    private static final BigDecimal ROUNDED_MAX_TO = new BigDecimal("9.2234E18");
    private static final BigDecimal LARGEST_LONG = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final Pattern DIGITS = Pattern.compile("[+-]?\\d+");

    @Override
    public T parse(String text, Syntax syntax, Consumer<String> slips) {
        Amount amount = Amount.parse(text, unit, syntax, slips);
        BigDecimal value = amount.value();
        boolean plain = DIGITS.matcher(text).matches();
        if (syntax == Syntax.STORED && !plain) {
            throw new BadValueException("it must be a whole number, in plain digits");
        }
        if (syntax != Syntax.STORED && max == Long.MAX_VALUE && isRoundedLargestLong(amount)) {
            slips.accept("that is the largest long after rounding, so it is read as " + Long.MAX_VALUE);
            return narrow.apply(Long.MAX_VALUE);
        }
        if (value.compareTo(BigDecimal.valueOf(max)) > 0) {
            throw new BadValueException("it is out of range: it must be at most " + max);
        }
        if (value.compareTo(BigDecimal.valueOf(-max - 1)) < 0) {
            throw new BadValueException("it is out of range: it must be at least " + (-max - 1));
        }
        if (value.stripTrailingZeros().scale() > 0) {
            throw new BadValueException("that leaves a fraction; it must be a whole number"
                    + (unit == Unit.NONE ? "" : " of " + unit.plural()));
        }
        if (amount.hasExponent() || !(plain || amount.hasUnit())) {
            slips.accept("a whole number needs no exponent or point; it is read as " + value.longValueExact());
        }
        return narrow.apply(value.longValueExact());
    }

    private static boolean isRoundedLargestLong(Amount amount) {
        BigDecimal value = amount.value();
        if (amount.hasUnit() || value.compareTo(ROUNDED_MAX_FROM) < 0 || value.compareTo(ROUNDED_MAX_TO) > 0) {
            return false;
        }
        BigDecimal digits = value.stripTrailingZeros();
        boolean wasRounded = digits.scale() < 0 && (amount.hasExponent() || value.compareTo(LARGEST_LONG) > 0);
        return wasRounded && value.subtract(LARGEST_LONG).abs().compareTo(digits.ulp()) < 0;
    }
}
