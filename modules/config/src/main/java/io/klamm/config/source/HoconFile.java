package io.klamm.config.source;

import com.google.common.base.Splitter;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.layer.DeclaredTopics;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Layer;
import io.klamm.config.layer.Origin;
import io.klamm.config.layer.Setting;
import io.klamm.config.value.Quote;
import io.klamm.config.value.Syntax;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads HOCON into flat settings. The outline's fields go to typesafe-config one to a line, for their values, merging
 * and substitutions. A key that is also the start of another gets a leaf of its own there, so that both survive.
 */
final class HoconFile {
    private static final String LEAF = "=";

    private final Map<String, String> environment;
    private final Findings findings;
    private final Map<String, String> places = new LinkedHashMap<>();
    private final Set<String> withLeaf = new HashSet<>();
    private final Map<String, Setting> settings = new HashMap<>();

    HoconFile(Map<String, String> environment, Findings findings) {
        this.environment = environment;
        this.findings = findings;
    }

    List<Setting> read(Path file) throws SourceException {
        List<HoconField> fields = new HoconOutline(findings).read(file);
        HoconLinks links = new HoconLinks(fields);
        links.requireBounded();
        for (HoconField field : fields) {
            boolean noObject =
                    Keys.setBy(field.path()).isPresent() || field.references().isEmpty();
            if (links.isPrefix(field.path()) && !field.parts().isEmpty() && noObject) {
                withLeaf.add(field.path());
            }
        }
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            lineOf(fields.get(i), i, links).ifPresent(lines::add);
        }
        try {
            Config resolved =
                    ConfigFactory.parseString(String.join("\n", lines)).resolve(ConfigResolveOptions.noSystem());
            flatten("", resolved.root(), file.toString());
        } catch (ConfigException e) {
            throw new SourceException(
                    file.toString(),
                    "its substitutions cannot be resolved: they name a key that is not set, or join text with a list or an object");
        }
        List<String> order = List.copyOf(places.keySet());
        Map<String, Integer> ranks =
                IntStream.range(0, order.size()).boxed().collect(Collectors.toMap(order::get, rank -> rank));
        return settings.values().stream()
                .sorted(Comparator.comparing((Setting setting) -> ranks.getOrDefault(setting.name(), order.size()))
                        .thenComparing(Setting::name))
                .toList();
    }

    private Optional<String> lineOf(HoconField field, int index, HoconLinks links) {
        StringBuilder value = new StringBuilder();
        for (HoconTokens.Token part : field.parts()) {
            Optional<String> text = part.kind() == HoconTokens.Kind.SUBSTITUTION
                    ? substitution(field, index, HoconField.Reference.of(part), links)
                    : Optional.of(part.text());
            if (text.isEmpty()) {
                return Optional.empty();
            }
            value.append(text.get());
        }
        if (!field.parts().isEmpty() && value.toString().isBlank()) {
            return Optional.empty();
        }
        String line = pathOf(field.path()) + field.operator() + (field.parts().isEmpty() ? "{}" : value);
        try {
            ConfigFactory.parseString(line);
        } catch (ConfigException e) {
            findings.error(
                    field.place(),
                    Quote.oneLine(field.path())
                            + " has a value that is not HOCON; check its quotes and brackets, and double each backslash");
            return Optional.empty();
        }
        places.put(field.path(), field.place());
        return Optional.of(line);
    }

    /** Its text for typesafe-config, or nothing after an error. */
    private Optional<String> substitution(
            HoconField field, int index, HoconField.Reference reference, HoconLinks links) {
        String target = links.target(field, reference);
        if (!links.feeding(index, target).isEmpty()) {
            return Optional.of((reference.optional() ? "${?" : "${") + pathOf(target) + "}");
        }
        String variable = environment.get(reference.path());
        if (variable != null) {
            return Optional.of(ConfigUtil.quoteString(variable));
        }
        if (reference.optional()) {
            return Optional.of("");
        }
        findings.error(
                field.place(),
                Quote.oneLine(field.path()) + " needs " + Quote.of(reference.path())
                        + ", which is neither a key nor an environment variable; ${?...} would make it optional");
        return Optional.empty();
    }

    private String pathOf(String dotted) {
        return Splitter.on('.')
                .splitToStream(withLeaf.contains(dotted) ? dotted + "." + LEAF : dotted)
                .map(ConfigUtil::quoteString)
                .collect(Collectors.joining("."));
    }

    private void flatten(String prefix, ConfigObject object, String outerPlace) {
        object.forEach((key, value) -> {
            String name =
                    key.equals(LEAF) && !prefix.isEmpty() ? prefix.substring(0, prefix.length() - 1) : prefix + key;
            String place = places.getOrDefault(name, outerPlace);
            if (value instanceof ConfigObject inner) {
                flatten(name + ".", inner, place);

            } else if (value instanceof ConfigList list) {
                addList(name, list, place);
            } else if (value.valueType() != ConfigValueType.NULL) {
                add(name, textOf(value), place);
            }
        });
    }

    private void addList(String name, ConfigList list, String place) {
        Optional<ConfigKey<?>> key = Keys.setBy(name).or(() -> DeclaredTopics.topicKeyOf(name));
        Optional<String> separator = key.isPresent() ? key.get().type().separator() : Optional.of(",");
        if (separator.isEmpty()) {
            findings.error(place, name + " is a list, where one value belongs");
        } else if (list.stream()
                .anyMatch(item ->
                        item instanceof ConfigList || item instanceof ConfigObject || item.unwrapped() == null)) {
            findings.error(place, Quote.oneLine(name) + " is a list that holds more than plain values");
        } else {
            add(name, list.stream().map(HoconFile::textOf).collect(Collectors.joining(separator.get())), place);
        }
    }

    private void add(String name, String text, String place) {
        settings.put(name, new Setting(name, text, new Origin(Layer.FILE, place, Syntax.HOCON)));
    }

    /** A number as it was written. */
    private static String textOf(ConfigValue value) {
        return value.atKey("value").getString("value");
    }
}
