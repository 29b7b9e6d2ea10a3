package io.klamm.config;

import io.klamm.config.check.ZooKeeperChecks;
import io.klamm.config.layer.Assignment;
import io.klamm.config.layer.Findings;
import java.util.List;
import java.util.Set;

/** Tells a starting broker which of its settings it cannot honour. One that guards access stops the boot. */
public final class BootCheck {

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

        ZooKeeperChecks.run(config.settings(), config.isSecured(), findings);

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
        }
        InvalidConfigException.throwIfAny(findings);
        return findings.warnings();
    }
}
