package io.klamm.config.source;

import com.google.common.collect.Maps;
import io.klamm.config.key.Keys;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Layer;
import io.klamm.config.layer.Origin;
import io.klamm.config.layer.Setting;
import io.klamm.config.value.Syntax;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Turns a file, the environment and the command line into settings. */
public final class Sources {
    private static final String PREFIX = "KAFKA_";

    /** The launch scripts' own variables, those of Kafka's images, and those that Kubernetes sets for a service. */
    private static final Pattern NO_KEY =
            Pattern.compile("KAFKA_(\\w*OPTS|HOME|VERSION|DEBUG|CLUSTER_ID|JMX_\\w+|(TOOLS_)?LOG4J_\\w+"
                    + "|(\\w+_)?SERVICE_(HOST|PORT\\w*)|(\\w+_)?PORT_\\d+_(TCP|UDP)\\w*)");

    private static final Map<String, String> KEYS_BY_LOWER_CASE =
            Maps.uniqueIndex(Keys.BROKER.keySet(), name -> name.toLowerCase(Locale.ROOT));

    private Sources() {}

    /** Nothing, after an error, if the file cannot be read to its end. */
    public static Optional<List<Setting>> file(Path file, Map<String, String> environment, Findings findings) {
        try {
            return Optional.of(
                    file.toString().toLowerCase(Locale.ROOT).endsWith(".conf")
                            ? new HoconFile(environment, findings).read(file)
                            : new PropertiesFile(file, findings).read());
        } catch (SourceException e) {
            e.reportTo(findings);
            return Optional.empty();
        }
    }

    /** In a name, one underscore stands for a dot, two for an underscore and three for a dash. */
    public static List<Setting> environment(Map<String, String> environment, Findings findings) {
        List<Setting> settings = new ArrayList<>();
        new TreeMap<>(environment).forEach((variable, text) -> {
            if (!variable.startsWith(PREFIX) || NO_KEY.matcher(variable).matches()) {
                return;
            }
            String place = "environment variable " + variable;
            if (variable.endsWith("_PORT") && text.startsWith("tcp://")) {
                findings.warn(place, "it holds a service's address, which a container platform set, and is ignored");
                return;
            }
            String name = variable.substring(PREFIX.length())
                    .toLowerCase(Locale.ROOT)
                    .replace('_', '.')
                    .replace("...", "-")
                    .replace("..", "_");
            settings.add(new Setting(
                    KEYS_BY_LOWER_CASE.getOrDefault(name, name),
                    text,
                    new Origin(Layer.ENVIRONMENT, place, Syntax.PROPERTIES)));
        });
        return settings;
    }

    public static List<Setting> overrides(List<String> overrides, Findings findings) {
        Origin origin = new Origin(Layer.COMMAND_LINE, "--override", Syntax.PROPERTIES);
        List<Setting> settings = new ArrayList<>();
        for (String override : overrides) {
            int equals = override.indexOf('=');
            if (equals > 0) {
                settings.add(new Setting(override.substring(0, equals).trim(), override.substring(equals + 1), origin));
            } else {
                findings.error(
                        origin.place(),
                        (Keys.setBy(override).isPresent() ? override : "one") + " is not of the form key=value");
            }
        }
        return settings;
    }
}
