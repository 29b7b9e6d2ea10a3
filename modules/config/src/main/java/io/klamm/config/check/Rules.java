package io.klamm.config.check;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Settings;
import java.util.Arrays;

/** Runs rules about several keys, and says where a broken one was written. One thread uses it. */
final class Rules {
    private final Settings settings;
    private final Findings findings;

    Rules(Settings settings, Findings findings) {
        this.settings = settings;
        this.findings = findings;
    }

    /** A rule is skipped if it reads a value that was refused, since that value's own error stands. */
    void check(Runnable rule) {
        try {
            rule.run();
        } catch (Settings.RefusedValueException alreadyReported) {
            // Nothing can be said of it.
        }
    }

    /** Placed at the first of {@code keys} that someone wrote, or at the line that it derives from. */
    void error(String message, ConfigKey<?>... keys) {
        findings.error(placeOf(keys), message);
    }

    void warn(String message, ConfigKey<?>... keys) {
        findings.warn(placeOf(keys), message);
    }

    /** Such as {@code num.partitions is "3"}. */
    String mention(ConfigKey<?> key) {
        return key.mention(key.name(), key.textIn(settings).orElse(""));
    }

    private String placeOf(ConfigKey<?>... keys) {
        return Arrays.stream(keys)
                .flatMap(key -> settings.sourceOf(key).stream())
                .findFirst()
                .map(source -> source.setting().origin().place())
                .orElse("");
    }
}
