package io.klamm.metrics.series;

import com.codahale.metrics.Metric;
import java.util.Map;
import java.util.regex.Pattern;
import javax.management.ObjectName;

/**
 * One cell of a table. Its metric is a {@code Gauge}, a {@link CountedMeter}, a {@link SpreadHistogram} or a {@link
 * SpreadTimer}.
 *
 * @param tags in the order of their declaration
 */
public record Series(Column<?> column, Map<String, String> tags, Metric metric) {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w%. -]*");

    /** Its name in the Dropwizard registry, which is its MBean's unless it is an attribute. */
    public String name() {
        return column.domain() + ":type=" + column.type() + ",name=" + column.name() + tagText();
    }

    public String beanName() {
        return column.isAttribute() ? column.domain() + ":type=" + column.type() + tagText() : name();
    }

    private String tagText() {
        StringBuilder text = new StringBuilder();
        tags.forEach((key, value) -> {
            if (!value.isEmpty()) {
                text.append(',').append(key).append('=');
                text.append(NEEDS_NO_QUOTES.matcher(value).matches() ? value : ObjectName.quote(value));
            }
        });
        return text.toString();
    }
}
