package io.klamm.config;

import io.klamm.config.DescribedKey.Source;
import io.klamm.config.DescribedKey.Synonym;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.key.UpdateMode;
import io.klamm.config.layer.Assignment;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Layer;
import io.klamm.config.layer.Setting;
import io.klamm.config.layer.Settings;
import io.klamm.config.layer.TopicSettings;
import io.klamm.config.value.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/** Describes a broker's and a topic's keys for clients. No secret leaves it. */
public final class Descriptions {
    private Descriptions() {}

    public static List<DescribedKey> ofBroker(BrokerConfig config) {
        Settings settings = config.settings();
        Set<String> names = new TreeSet<>(Keys.BROKER.keySet());
        settings.written().stream()
                .map(Setting::name)
                .filter(name -> Keys.dynamic(name).isPresent())
                .forEach(names::add);
        settings.written().stream()
                .filter(setting -> setting.origin().syntax() == Syntax.STORED)
                .map(Setting::name)
                .forEach(names::add);
        return names.stream()
                .map(name -> ofBroker(name, settings, source -> true))
                .toList();
    }

    /** Only what is set for all brokers. */
    public static List<DescribedKey> ofClusterDefault(BrokerConfig config) {
        return config.settings().written().stream()
                .filter(setting -> setting.origin().layer() == Layer.CLUSTER_DEFAULT)
                .map(setting -> ofBroker(setting.name(), config.settings(), Source.CLUSTER_DEFAULT::equals))
                .toList();
    }

    public static List<DescribedKey> ofTopic(BrokerConfig config, TopicConfig topic) {
        TopicSettings values = config.topicSettings(topic.overrides(), new Findings());
        List<DescribedKey> described = new ArrayList<>();
        Keys.TOPIC.forEach((name, key) -> {
            List<Synonym> synonyms = new ArrayList<>();
            if (topic.overrides().containsKey(name)) {
                synonyms.add(new Synonym(name, topic.overrides().get(name), Source.TOPIC));
            }
            key.fallsBackTo().stream()
                    .findFirst()
                    .ifPresent(brokerKey -> synonyms.addAll(synonymsOf(brokerKey, config.settings())));
            Source source =
                    synonyms.isEmpty() ? Source.DEFAULT : synonyms.get(0).source();
            described.add(describe(name, key, key.textIn(values).orElse(null), source, false, synonyms));
        });
        return described;
    }

    /** As in Kafka, a key that only falls back to another has no value of its own. */
    private static DescribedKey ofBroker(String name, Settings settings, Predicate<Source> shown) {
        ConfigKey<?> key = Keys.dynamic(name).orElse(null);
        if (key == null) {
            return ofPlugin(name, settings, shown);
        }
        List<Synonym> synonyms = synonymsOf(name, settings).stream()
                .filter(each -> shown.test(each.source()))
                .toList();
        Optional<Synonym> own =
                synonyms.stream().filter(each -> each.name().equals(name)).findFirst();
        return describe(
                name,
                key,
                own.map(Synonym::value).orElse(null),
                own.map(Synonym::source).orElse(Source.DEFAULT),
                key.updateMode() == UpdateMode.READ_ONLY,
                synonyms);
    }

    /** Nobody has said that it is no secret. */
    private static DescribedKey ofPlugin(String name, Settings settings, Predicate<Source> shown) {
        List<Synonym> synonyms = settings.written().stream()
                .filter(setting -> setting.name().equals(name))
                .map(setting -> sourceOf(setting.origin().layer()))
                .filter(shown)
                .distinct()
                .sorted()
                .map(source -> new Synonym(name, null, source))
                .toList();
        return new DescribedKey(
                name, null, synonyms.get(0).source(), true, false, ConfigDef.Type.STRING, "A plug-in's key.", synonyms);
    }

    private static List<Synonym> synonymsOf(String name, Settings settings) {
        ConfigKey<?> key = Keys.dynamic(name).orElseThrow();
        Set<String> names = new LinkedHashSet<>(List.of(name, key.name()));
        if (name.endsWith(".ms") && name.startsWith("log.")) {
            names.addAll(key.fallsBackTo());
        }
        List<Synonym> synonyms = new ArrayList<>();
        for (String each : names) {
            for (Assignment<?> set : settings.layersOf(each)) {
                Source source = sourceOf(set.setting().origin().layer());
                if (synonyms.stream().noneMatch(known -> known.name().equals(each) && known.source() == source)) {
                    synonyms.add(new Synonym(
                            each, key.isSecret() ? null : set.plainText().orElse(""), source));
                }
            }
            Optional.ofNullable(Keys.BROKER.get(each))
                    .flatMap(Descriptions::defaultOf)
                    .ifPresent(text -> synonyms.add(new Synonym(each, text, Source.DEFAULT)));
        }
        synonyms.sort(Comparator.comparing(Synonym::source));
        return synonyms;
    }

    private static DescribedKey describe(
            String name,
            ConfigKey<?> key,
            @Nullable String value,
            Source source,
            boolean readOnly,
            List<Synonym> synonyms) {
        String documentation = key.description()
                + key.whyNoEffect()
                        .map(why -> " It has no effect, because " + why + ".")
                        .orElse("");
        return new DescribedKey(
                name, value, source, key.isSecret(), readOnly, key.type().kafkaType(), documentation, synonyms);
    }

    private static Source sourceOf(Layer layer) {
        return switch (layer) {
            case PER_BROKER -> Source.PER_BROKER;
            case CLUSTER_DEFAULT -> Source.CLUSTER_DEFAULT;
            case FILE, ENVIRONMENT, COMMAND_LINE -> Source.STATIC;
        };
    }

    private static <T> Optional<String> defaultOf(ConfigKey<T> key) {
        return key.defaultValue().map(key.type()::format);
    }
}
