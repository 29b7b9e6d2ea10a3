package io.klamm.config.value;

import java.math.BigDecimal;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number as people write it: digits, perhaps with an exponent, perhaps with a unit behind them. */
record Amount(BigDecimal value, boolean hasExponent, boolean hasUnit) {
    /** Bounded, so that no text can ask for a number with millions of digits. */
    private static final Pattern FORM =
            Pattern.compile("([+-]?(?:\\d{1,400}(?:\\.\\d{0,400})?|\\.\\d{1,400})([eE][+-]?\\d{1,3})?)\\h*([a-zA-Z]*)");

    static Amount parse(String text, Unit unit, Syntax syntax, Consumer<String> slips) {
        if (text.isEmpty()) {
            throw new BadValueException("it is empty, where a number belongs");
        }
        Types.refuseList(text);
        Matcher form = FORM.matcher(text);
        if (!form.matches() || (syntax == Syntax.STORED && !form.group(3).isEmpty())) {
            throw new BadValueException("it must be a number" + (unit == Unit.NONE ? "" : " of " + unit.plural()));
        }
        BigDecimal number = new BigDecimal(form.group(1));
        String suffix = form.group(3);
        return new Amount(
                suffix.isEmpty() ? number : unit.convert(number, suffix, slips),
                form.group(2) != null,
                !suffix.isEmpty());
    }
}
