package io.klamm.config.check;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.key.ListenerKeys;
import io.klamm.config.key.LogKeys;
import io.klamm.config.key.MetadataKeys;
import io.klamm.config.key.Names;
import io.klamm.config.key.SecurityKeys;
import io.klamm.config.key.ZooKeeperKeys;
import io.klamm.config.layer.Assignment;
import io.klamm.config.layer.DeclaredTopics;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Setting;
import io.klamm.config.layer.Settings;
import io.klamm.config.source.Providers;
import io.klamm.config.value.Address;
import io.klamm.config.value.Quote;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Warns of settings that do not do what their author probably thinks. */
public final class Remarks {
    /** Each key overrules those behind it. */
    private static final List<List<ConfigKey<?>>> RANKS = List.of(
            List.of(LogKeys.LOG_RETENTION_MS, LogKeys.LOG_RETENTION_MINUTES, LogKeys.LOG_RETENTION_HOURS),
            List.of(LogKeys.LOG_ROLL_MS, LogKeys.LOG_ROLL_HOURS),
            List.of(LogKeys.LOG_ROLL_JITTER_MS, LogKeys.LOG_ROLL_JITTER_HOURS),
            List.of(LogKeys.LOG_DIRS, LogKeys.LOG_DIR),
            List.of(ListenerKeys.LISTENERS, ListenerKeys.HOST_NAME),
            List.of(ListenerKeys.LISTENERS, ListenerKeys.PORT),
            List.of(ListenerKeys.ADVERTISED_LISTENERS, ListenerKeys.ADVERTISED_HOST_NAME),
            List.of(ListenerKeys.ADVERTISED_LISTENERS, ListenerKeys.ADVERTISED_PORT),
            List.of(ZooKeeperKeys.ZOOKEEPER_CONNECT, MetadataKeys.CONTROLLER_QUORUM_VOTERS),
            List.of(SecurityKeys.DELEGATION_TOKEN_SECRET_KEY, SecurityKeys.DELEGATION_TOKEN_MASTER_KEY));

    private static final String OLD_AUTHORIZER = "kafka.security.auth.SimpleAclAuthorizer";

    /** Anything else may be a stray line of a secret. */
    private static final Pattern LOOKS_LIKE_KEY = Pattern.compile("(?s)(?=.*[._-].*).{1,200}|\\W?[a-zA-Z]{1,20}");

    private static final int MAX_GUESSES = 200;

    private Remarks() {}

    /** With {@code hasPlugins}, an unknown key may be theirs. */
    public static void run(Settings settings, Set<String> moduleKeys, boolean hasPlugins, Findings findings) {
        List<Setting> unknown = settings.written().stream()
                .filter(setting -> Keys.setBy(setting.name()).isEmpty() && !moduleKeys.contains(setting.name()))
                .filter(setting -> !Providers.isProviderKey(setting.name())
                        && !setting.name().startsWith(DeclaredTopics.PREFIX))
                .toList();
        for (int i = 0; i < unknown.size(); i++) {
            findings.warn(unknown.get(i).origin().place(), aboutUnknown(unknown.get(i), i < MAX_GUESSES, hasPlugins));
        }
        Rules rules = new Rules(settings, findings);
        for (List<ConfigKey<?>> rank : RANKS) {
            rules.check(() -> {
                List<ConfigKey<?>> set = rank.stream().filter(settings::isSet).toList();
                set.stream()
                        .skip(1)
                        .forEach(loser -> rules.warn(
                                loser.name() + " is overruled by " + set.get(0).name(), loser));
            });
        }
        for (Assignment<?> assignment : settings.allInForce()) {
            Setting setting = assignment.setting();
            assignment
                    .key()
                    .successor()
                    .ifPresent(newer -> findings.warn(
                            setting.origin().place(), setting.name() + " is an old key; its successor is " + newer));
            rules.check(() -> warnOfMissingListener(setting, settings, findings));
        }
        rules.check(() -> {
            if (settings.get(SecurityKeys.AUTHORIZER_CLASS_NAME).equals(OLD_AUTHORIZER)) {
                rules.warn(
                        "authorizer.class.name is " + OLD_AUTHORIZER
                                + ", an old name that is taken for the built-in authorizer; its successor is kafka.security.authorizer.AclAuthorizer",
                        SecurityKeys.AUTHORIZER_CLASS_NAME);
            }
        });
    }

    private static String aboutUnknown(Setting setting, boolean guess, boolean hasPlugins) {
        String name = setting.name();
        if (Keys.FOREIGN_BROKER.contains(name)) {
            return name + " is a key of Kafka's that has no effect in Klamm";
        }
        if (Keys.THROTTLE.containsKey(name)) {
            return name + " has no effect in a file; set it at run time with kafka-configs.sh";
        }
        if (!LOOKS_LIKE_KEY.matcher(name).matches()
                || (!name.contains(".") && setting.text().isEmpty())) {
            return "this line sets no key, and is not applied";
        }
        // A blank inside a key ends it early, and leaves the rest in the value.
        String rejoined = CharMatcher.whitespace()
                .removeFrom(name + Iterables.getFirst(Splitter.on('=').split(setting.text()), ""));
        Optional<String> meant = Optional.of(rejoined)
                .filter(Keys.BROKER::containsKey)
                .or(() -> guess ? Names.brokerKeyMeantBy(name) : Optional.empty());
        String what = Keys.TOPIC.containsKey(name)
                ? " is a topic's key, and is not applied here"
                : hasPlugins
                        ? " is no key of the broker's, and only goes to the plug-ins"
                        : " is an unknown key, and is not applied";
        return Quote.of(name)
                + what
                + meant.map(key -> "; did you mean " + key + "?").orElse("");
    }

    private static void warnOfMissingListener(Setting setting, Settings settings, Findings findings) {
        if (setting.name().startsWith(Keys.LISTENER_PREFIX)) {
            List<String> prefixes = settings.get(ListenerKeys.LISTENERS).stream()
                    .map(listener -> Keys.LISTENER_PREFIX
                            + Address.parse(listener).name().toLowerCase(Locale.ROOT) + ".")
                    .toList();
            if (prefixes.stream().noneMatch(setting.name()::startsWith)) {
                findings.warn(
                        setting.origin().place(),
                        Quote.oneLine(setting.name())
                                + " has no effect, since it names none of listeners; it must start with "
                                + String.join(" or ", prefixes));
            }
        }
    }
}
