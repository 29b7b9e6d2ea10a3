package io.klamm.config;

import io.klamm.config.check.ZooKeeperChecks;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.PluginKeys;
import io.klamm.config.key.Readiness;
import io.klamm.config.key.SecurityKeys;
import io.klamm.config.layer.Assignment;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Settings;
import io.klamm.config.value.Quote;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells a starting broker which of its settings it cannot honour. One that guards access stops the boot. */
public final class BootCheck {
    private static final List<ConfigKey<?>> GUARDS = List.of(
            PluginKeys.CREATE_TOPIC_POLICY_CLASS_NAME,
            PluginKeys.ALTER_CONFIG_POLICY_CLASS_NAME,
            PluginKeys.CLIENT_QUOTA_CALLBACK_CLASS);

    private static final Set<String> FOR_ONE_MECHANISM = Set.of(
            "sasl.jaas.config",
            "sasl.login.class",
            "sasl.login.callback.handler.class",
            "sasl.server.callback.handler.class");

    private BootCheck() {}

    /**
     * Returns a warning for each key that is set and does nothing.
     *
     * @throws InvalidConfigException if the broker would run less protected than its settings say
     */
    public static List<String> run(BrokerConfig config) {
        Findings findings = new Findings();
        refuseUnhonoured(config, findings);
        ZooKeeperChecks.run(config.settings(), config.isSecured(), findings);
        List<String> waiting = new ArrayList<>();
        for (Assignment<?> set : config.settings().allInForce()) {
            String name = set.setting().name();
            set.key()
                    .whyNoEffect()
                    .ifPresent(why -> findings.warn(set.setting().origin().place(), name + " has no effect: " + why));
            if (FOR_ONE_MECHANISM.contains(name)) {
                findings.warn(
                        set.setting().origin().place(),
                        name + " has no effect: it counts only behind listener.name.<listener>.<mechanism>.");
            }
            if (Readiness.isWaiting(set.key())) {
                waiting.add(name);
            }
        }
        if (!waiting.isEmpty()) {
            findings.warn(
                    "",
                    "These keys have no effect yet, since this release lacks the feature that they steer: "
                            + String.join(", ", waiting));
        }
        InvalidConfigException.throwIfAny(findings);
        return findings.warnings();
    }

    static void refuseUnhonoured(BrokerConfig config, Findings findings) {
        Settings settings = config.settings();
        String authorizer = settings.get(SecurityKeys.AUTHORIZER_CLASS_NAME);
        if (!authorizer.isEmpty() && !SecurityConfig.BUILT_IN_AUTHORIZERS.contains(authorizer)) {
            findings.error(
                    placeOf(settings.sourceOf(SecurityKeys.AUTHORIZER_CLASS_NAME)),
                    "authorizer.class.name is " + Quote.of(authorizer)
                            + "; this release has only its own, which kafka.security.authorizer.AclAuthorizer selects");
        }
        for (Assignment<?> set : settings.allInForce()) {
            boolean asByDefault = set.value().equals(set.key().defaultValue());
            if (GUARDS.contains(set.key()) && !asByDefault) {
                findings.error(
                        set.setting().origin().place(),
                        set.key().mention(set.setting().name(), set.setting().text())
                                + "; this release cannot honour it, and does not run without a protection that was asked for");
            }
        }
    }

    private static String placeOf(Optional<Assignment<?>> source) {
        return source.map(set -> set.setting().origin().place()).orElse("");
    }
}
