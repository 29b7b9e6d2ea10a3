package io.klamm.tools.configs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What {@code kafka-configs} prints.
 *
 * @param old whether in the shape of Kafka 2.3
 */
record ConfigLines(boolean old) {
    String altered(Entity entity) {
        if (old) {
            return "Completed Updating config for entity: " + entity.label("") + ".";
        }
        return entity.first().isDefault()
                ? "Completed updating default config for " + entity.type() + " in the cluster."
                : "Completed updating config for " + entity.type().singular() + " "
                        + entity.first().name() + ".";
    }

    List<String> described(List<Configs.Described> entities, boolean all) {
        List<String> lines = new ArrayList<>();
        for (Configs.Described each : entities) {
            Entity entity = each.entity();
            if (old) {
                lines.add("Configs for " + entity.label("") + " are " + pairs(each, key -> true, ","));
            } else if (entity.type().hasQuotas()) {
                addIfAny(lines, "Quota", each, key -> !Credential.isKey(key));
            } else {
                lines.add(
                        entity.first().isDefault()
                                ? "Default configs for " + entity.type() + " in the cluster are:"
                                : (all ? "All" : "Dynamic") + " configs for "
                                        + entity.type().singular() + " "
                                        + entity.first().name() + " are:");
                each.settings()
                        .forEach(setting -> lines.add("  " + setting.name() + "=" + setting.value() + " sensitive="
                                + setting.sensitive() + " synonyms={" + String.join(", ", setting.synonyms()) + "}"));
            }
        }
        if (!old) {
            entities.stream()
                    .filter(each -> each.entity().isUserAlone())
                    .forEach(each -> addIfAny(lines, "SCRAM credential", each, Credential::isKey));
        }
        return lines;
    }

    private static void addIfAny(List<String> lines, String kind, Configs.Described described, Predicate<String> keys) {
        String pairs = pairs(described, keys, ", ");
        if (!pairs.isEmpty()) {
            lines.add(kind + " configs for " + described.entity().label("the ") + " are " + pairs);
        }
    }

    private static String pairs(Configs.Described described, Predicate<String> keys, String separator) {
        return described.settings().stream()
                .filter(setting -> keys.test(setting.name()))
                .map(setting -> setting.name() + "=" + setting.value())
                .collect(joining(separator));
    }
}
