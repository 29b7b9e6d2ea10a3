package io.klamm.config;

import com.google.common.base.Splitter;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.key.PluginKeys;
import io.klamm.config.key.SecurityKeys;
import io.klamm.config.layer.Settings;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The classes that the settings plug in.
 *
 * @param all every such class, by the setting that names it
 * @param authorizer empty for the built-in one too
 */
public record PluginConfig(
        List<Choice> all,
        Optional<Choice> authorizer,
        Optional<Choice> createTopicPolicy,
        Optional<Choice> alterConfigPolicy,
        Optional<Choice> quotaCallback,
        Optional<Choice> replicaSelector) {
    /** A class, and the setting that names it. */
    public record Choice(String key, String className) {}

    private static final Pattern NAMES_CLASSES =
            Pattern.compile(".*\\.class(\\.name)?|metric\\.reporters|security\\.providers");

    static PluginConfig from(Settings settings) {
        List<Choice> all = allIn(settings);
        Function<ConfigKey<?>, Optional<Choice>> under = key ->
                all.stream().filter(choice -> choice.key().equals(key.name())).findFirst();
        return new PluginConfig(
                all,
                under.apply(SecurityKeys.AUTHORIZER_CLASS_NAME),
                under.apply(PluginKeys.CREATE_TOPIC_POLICY_CLASS_NAME),
                under.apply(PluginKeys.ALTER_CONFIG_POLICY_CLASS_NAME),
                under.apply(PluginKeys.CLIENT_QUOTA_CALLBACK_CLASS),
                under.apply(PluginKeys.REPLICA_SELECTOR_CLASS));
    }

    static List<Choice> allIn(Settings settings) {
        Splitter classes = Splitter.on(',').trimResults().omitEmptyStrings();
        Stream<Choice> providers = settings.written().stream()
                .filter(setting -> setting.name().matches("config\\.providers\\.[^.]+\\.class"))
                .map(setting -> new Choice(setting.name(), setting.text().trim()));
        Stream<Choice> others = settings.allInForce().stream()
                .filter(set -> namesClasses(set.setting().name()))
                .flatMap(set -> classes.splitToStream(set.plainText().orElse(""))
                        .map(name -> new Choice(set.setting().name(), name)))
                .filter(choice -> !SecurityConfig.BUILT_IN_AUTHORIZERS.contains(choice.className()));
        return Stream.concat(providers, others).toList();
    }

    /** Whether any class is named that could have keys of its own, as those of {@code kafka-clients} have not. */
    static boolean hasThirdParty(List<Choice> choices) {
        return choices.stream().anyMatch(choice -> !choice.className().startsWith("org.apache.kafka.common."));
    }

    static boolean namesClasses(String name) {
        return NAMES_CLASSES.matcher(name).matches() && Keys.setBy(name).isPresent();
    }
}
