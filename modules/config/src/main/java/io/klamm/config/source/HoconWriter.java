package io.klamm.config.source;

import com.typesafe.config.ConfigUtil;
import io.klamm.config.key.Keys;
import io.klamm.config.key.Names;
import io.klamm.config.layer.Assignment;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Setting;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes settings as HOCON that any HOCON reader takes the same way. */
public final class HoconWriter {
    private static final Pattern BARE_KEY = Pattern.compile("(?!include\\b)[a-zA-Z][\\w-]*(\\.[a-zA-Z][\\w-]*)*");
    private static final Pattern BARE_VALUE = Pattern.compile("true|false|-?(0|[1-9]\\d{0,18})");

    private HoconWriter() {}

    public static String write(List<Setting> settings) {
        NavigableSet<String> names =
                settings.stream().map(Setting::name).collect(Collectors.toCollection(TreeSet::new));
        StringBuilder text = new StringBuilder();
        for (Setting setting : settings) {
            String name = setting.name();
            boolean startsAnother = !names.subSet(name + ".", name + "/").isEmpty();
            String value = valueOf(setting);
            if (!name.isEmpty()) {
                text.append(BARE_KEY.matcher(name).matches() && !startsAnother ? name : ConfigUtil.quoteString(name))
                        .append(" = ")
                        .append(
                                BARE_VALUE.matcher(value).matches() && !Names.mayBeSecret(name)
                                        ? value
                                        : ConfigUtil.quoteString(value))
                        .append('\n');
            }
        }
        return text.toString();
    }

    /** Without the slips that were forgiven. */
    private static String valueOf(Setting setting) {
        return Keys.setBy(setting.name())
                .filter(key -> !setting.text().contains("${"))
                .flatMap(key -> Assignment.parse(setting, key, new Findings()))
                .flatMap(Assignment::plainText)
                .orElse(setting.text());
    }
}
