package io.klamm.config.manual;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import java.util.Collection;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes {@code docs/configuration.md} from the declarations. */
public final class ReferencePage {
    private ReferencePage() {}

    public static String markdown() {
        StringBuilder page = new StringBuilder("""
                # Configuration keys

                Every key that Klamm declares. [Settings](settings.md) says where they are written and how they change.
                This page is generated: `bin/klamm config reference > docs/configuration.md`.
                """);
        Keys.BROKER_SECTIONS.forEach((heading, keys) -> section(page, heading, keys));
        section(page, "Throttles, set at run time only", Keys.THROTTLE.values());
        section(page, "Topic keys", Keys.TOPIC.values());
        section(page, "Users, clients and addresses", Keys.CLIENT.values());
        page.append("\n## Keys of Kafka's that have no effect\n\nThey steer features that Klamm does not have. ")
                .append("A broker's file gets a warning for one, and a topic is refused.\n\n");
        Stream.concat(Keys.FOREIGN_BROKER.stream(), Keys.FOREIGN_TOPIC.stream())
                .distinct()
                .collect(Collectors.groupingBy(
                        name -> name.replaceFirst("\\..*", ""), TreeMap::new, Collectors.toCollection(TreeSet::new)))
                .values()
                .forEach(names ->
                        page.append("- `").append(String.join("`, `", names)).append("`\n"));
        return page.toString();
    }

    private static void section(StringBuilder page, String heading, Collection<ConfigKey<?>> keys) {
        page.append("\n## ")
                .append(heading)
                .append("\n\n| Key | Type | Default | Changes | Meaning |\n|---|---|---|---|---|\n");
        for (ConfigKey<?> key : keys) {
            page.append(Stream.of(
                            "`" + key.name() + "`",
                            KeyFacts.type(key),
                            KeyFacts.defaultOf(key),
                            KeyFacts.changes(key),
                            KeyFacts.meaning(key))
                    .map(cell -> cell.replace("|", "\\|").replace("<", "&lt;"))
                    .collect(Collectors.joining(" | ", "| ", " |\n")));
        }
    }
}
