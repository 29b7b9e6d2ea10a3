package io.klamm.metrics.prometheus;

import com.google.common.base.CaseFormat;
import io.klamm.metrics.series.Column;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Prometheus's names. Kafka's metrics are in lower case with their words run together, as the common rules for the JMX
 * exporter have them, and Klamm's own are in snake case.
 */
final class Names {
    private static final Pattern NO_LETTER = Pattern.compile("[^a-z0-9]");

    /** Last words that Prometheus gives a meaning, or takes for a unit that it does not allow. */
    private static final Pattern RESERVED_END = Pattern.compile("_(count|sum|total|bucket|ms)$");

    private static final Pattern COUNTER_END = Pattern.compile("(_?per_?sec|_count|_total)$");

    private Names() {}

    static String of(Column<?> column, boolean counter) {
        String words = column.domain().equals("klamm")
                ? "klamm_" + snakeCase(column.type()) + "_" + snakeCase(column.name())
                : (column.domain() + "_" + column.type() + "_" + column.name()).toLowerCase(Locale.ROOT);
        String name = NO_LETTER.matcher(words).replaceAll("_");
        return counter
                ? COUNTER_END.matcher(name).replaceAll("") + "_total"
                : RESERVED_END.matcher(name).replaceAll("$1");
    }

    /** A quota callback may choose any text for a tag. */
    static String label(String tag) {
        String name = NO_LETTER.matcher(snakeCase(tag)).replaceAll("_");
        return name.isEmpty() || !Character.isLetter(name.charAt(0)) ? "tag" + name : name;
    }

    private static String snakeCase(String camelCase) {
        return CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, camelCase);
    }
}
