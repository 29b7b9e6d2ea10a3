package io.klamm.config.manual;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.value.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What the manual and {@code explain} say of a declared key. */
final class KeyFacts {
    private KeyFacts() {}

    static String type(ConfigKey<?> key) {
        String name = key.type().separator().isPresent()
                ? "list"
                : key.type().kafkaType().name().toLowerCase(Locale.ROOT);
        Unit unit = key.type().unit();
        return name
                + (unit == Unit.NONE ? "" : " of " + unit.plural())
                + key.accepted().map(values -> ": " + values).orElse("");
    }

    static String defaultOf(ConfigKey<?> key) {
        String own = key.defaultText()
                .map(text -> text.isEmpty() ? "empty" : "`" + text + "`")
                .orElse("unset");
        if (key.fallsBackTo().isEmpty()) {
            return own;
        }
        String from = "from `" + String.join("`, `", key.fallsBackTo()) + "`";
        return key.defaultText().isPresent() ? from + ", else " + own : from;
    }

    static String changes(ConfigKey<?> key) {
        return switch (key.updateMode()) {
            case READ_ONLY -> "at a restart";
            case PER_BROKER -> "live, per broker";
            case CLUSTER_WIDE -> "live";
        };
    }

    /** The description, and then all that qualifies it. */
    static String meaning(ConfigKey<?> key) {
        List<String> sentences = new ArrayList<>(List.of(key.description()));
        key.whyNoEffect().ifPresent(why -> sentences.add("It has no effect, because " + why + "."));

        key.successor().ifPresent(newer -> sentences.add("An old key; its successor is `" + newer + "`."));
        if (key.perListener()) {
            sentences.add("It may be set for one listener.");
        }
        sentences.addAll(key.notes());
        return String.join(" ", sentences);
    }
}
