package io.klamm.config;

import io.klamm.config.key.Keys;
import io.klamm.config.key.Names;
import io.klamm.config.manual.EffectiveValues;
import io.klamm.config.manual.Explanation;
import io.klamm.config.manual.ReferencePage;
import java.util.List;
import java.util.Optional;

/** The texts behind {@code klamm config}. */
public final class ConfigManual {
    private ConfigManual() {}

    /** Every broker key as {@code key=value}, sorted, with secrets hidden. */
    public static List<String> show(BrokerConfig config, boolean withSources) {
        return EffectiveValues.of(config.settings(), withSources);
    }

    /** Nothing for a key that no scope knows. */
    public static Optional<String> explain(String key) {
        return Explanation.of(key);
    }

    public static Optional<String> keyMeantBy(String unknown) {
        return Names.nearest(unknown, Keys.TOPIC.keySet()).or(() -> Names.brokerKeyMeantBy(unknown));
    }

    public static String referencePage() {
        return ReferencePage.markdown();
    }
}
