package io.klamm.config.source;

import com.google.common.base.Splitter;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.key.PluginKeys;
import io.klamm.config.layer.Assignment;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Setting;
import io.klamm.config.value.Quote;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigTransformer;
import org.apache.kafka.common.config.provider.ConfigProvider;
import org.apache.kafka.common.config.provider.EnvVarConfigProvider;
import org.apache.kafka.common.utils.Utils;

/** Fills placeholders such as {@code ${file:/path:key}} from the config providers that the settings name. */
public final class Providers {
    private static final String PREFIX = "config.providers.";
    private static final Pattern FOR_PROVIDER = Pattern.compile("\\$\\{([\\w.-]+):[^}]*}");
    private static final Pattern ANY_PLACEHOLDER = Pattern.compile("\\$\\{[^}]*}|\\{\\{.*?}}");

    private final Map<String, String> environment;
    private final Findings findings;
    private final Map<String, ConfigProvider> byName = new HashMap<>();

    private Providers(Map<String, String> environment, Findings findings) {
        this.environment = environment;
        this.findings = findings;
    }

    public static boolean isProviderKey(String name) {
        return name.startsWith(PREFIX);
    }

    /** The settings with their placeholders filled. One that cannot be is reported, and left out. */
    public static List<Setting> fill(List<Setting> written, Map<String, String> environment, Findings findings) {
        Providers providers = new Providers(environment, findings);
        Map<String, Setting> strongest = new HashMap<>();
        written.forEach(setting -> strongest.put(setting.name(), setting));
        Setting names = strongest.get(PluginKeys.CONFIG_PROVIDERS.name());
        try {
            if (names != null) {
                Splitter.on(',')
                        .trimResults()
                        .omitEmptyStrings()
                        .split(names.text())
                        .forEach(name -> providers.open(name, names, strongest));
            }
            return written.stream()
                    .flatMap(setting -> setting.equals(strongest.get(setting.name()))
                            ? providers.fill(setting).stream()
                            : Stream.of(setting).filter(overruled -> !isUnfilled(overruled)))
                    .toList();
        } finally {
            providers.byName.forEach((name, provider) -> Utils.closeQuietly(provider, "config provider " + name));
        }
    }

    private void open(String name, Setting names, Map<String, Setting> settings) {
        Setting className = settings.get(PREFIX + name + ".class");
        if (className == null) {
            findings.warn(
                    names.origin().place(),
                    "config.providers names " + Quote.of(name) + ", but " + PREFIX + name + ".class is not set");
            return;
        }
        String parameters = PREFIX + name + ".param.";
        try {
            String type = className.text().trim();
            ConfigProvider provider = type.equals(EnvVarConfigProvider.class.getName())
                    ? new EnvVarConfigProvider(environment)
                    : Utils.newInstance(type, ConfigProvider.class);
            byName.put(name, provider);
            provider.configure(settings.values().stream()
                    .filter(setting -> setting.name().startsWith(parameters))
                    .collect(
                            Collectors.toMap(setting -> setting.name().substring(parameters.length()), Setting::text)));
        } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
            findings.error(
                    className.origin().place(),
                    className.name() + " is " + Quote.of(className.text())
                            + ", which cannot be started as a config provider: "
                            + e.getClass().getSimpleName());
        }
    }

    private Optional<Setting> fill(Setting setting) {
        String text = setting.text();
        try {
            if (!byName.isEmpty() && FOR_PROVIDER.matcher(text).find()) {
                text = new ConfigTransformer(byName)
                        .transform(Map.of(setting.name(), text))
                        .data()
                        .getOrDefault(setting.name(), text);
            }
        } catch (RuntimeException e) {
            findings.error(
                    setting.origin().place(),
                    Quote.oneLine(setting.name()) + " has a placeholder that its config provider could not fill: "
                            + e.getMessage());
            return Optional.empty();
        }
        Setting filled = new Setting(setting.name(), text, setting.origin());
        if (isUnfilled(setting)
                && (text.equals(setting.text())
                        || FOR_PROVIDER
                                .matcher(text)
                                .results()
                                .anyMatch(left -> setting.text().contains(left.group())))) {
            findings.error(
                    setting.origin().place(),
                    Keys.setBy(setting.name()).orElseThrow().mention(setting.name(), setting.text())
                            + "; it has a placeholder that nothing filled. A provider's placeholder needs that provider in config.providers");
            return Optional.empty();
        }
        ConfigKey<?> key = Keys.setBy(setting.name()).orElse(null);
        // The usual error would repeat the provider's value, which is often a secret that was meant for another key.
        if (key != null
                && !text.equals(setting.text())
                && !key.isSecret()
                && Assignment.parse(filled, key, new Findings()).isEmpty()) {
            findings.error(
                    setting.origin().place(),
                    key.mention(setting.name(), setting.text()) + "; its config provider gives a value that is not "
                            + key.accepted().orElse("of type " + key.type().kafkaType()));
            return Optional.empty();
        }
        return Optional.of(filled);
    }

    /** Braces may be part of a password, or of a rule's regular expression. */
    private static boolean isUnfilled(Setting setting) {
        return Keys.setBy(setting.name())
                .filter(key -> (key.isSecret() || key.name().endsWith(".rules"))
                        ? FOR_PROVIDER.matcher(setting.text()).find()
                                || ANY_PLACEHOLDER
                                        .matcher(setting.text().trim())
                                        .matches()
                        : ANY_PLACEHOLDER.matcher(setting.text()).find())
                .isPresent();
    }
}
