package io.klamm.config.layer;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.key.Names;
import io.klamm.config.key.SecurityKeys;
import io.klamm.config.key.UpdateMode;
import io.klamm.config.value.Quote;
import io.klamm.config.value.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The rules for what may be set at run time, for one broker or as the default of all. */
public record DynamicLayer(Layer layer, SealedSecrets secrets) {
    public List<Setting> settingsOf(Map<String, String> texts) {
        return Setting.allOf(texts, new Origin(layer, "", Syntax.STORED));
    }

    /** Whether {@code name} is none of Klamm's keys, and none of Kafka's. */
    public static boolean mayBeForPlugin(String name) {
        return Keys.dynamic(name).isEmpty() && !Keys.FOREIGN_BROKER.contains(name);
    }

    /** Why {@code name} cannot have that value in this layer, unless a plug-in takes it. */
    public Optional<String> objection(String name, String text) {
        ConfigKey<?> key = Keys.dynamic(name).orElse(null);
        if (key == null) {
            return Optional.of(Quote.of(name)
                    + (Keys.FOREIGN_BROKER.contains(name) ? " has no effect in Klamm" : " is not a broker key")
                    + Names.brokerKeyMeantBy(name)
                            .map(meant -> "; did you mean " + meant + "?")
                            .orElse(""));
        }
        boolean forListener = name.startsWith(Keys.LISTENER_PREFIX);
        if (key.updateMode() == UpdateMode.READ_ONLY) {
            return Optional.of(Quote.oneLine(name)
                    + " is read-only: it cannot be updated dynamically, only in the file, with a restart");
        }
        if (layer == Layer.CLUSTER_DEFAULT && key.updateMode() == UpdateMode.PER_BROKER) {
            return Optional.of(
                    Quote.oneLine(name) + " is a per-broker key: it cannot be a cluster default, so name a broker id");
        }
        if (!forListener && name.startsWith("ssl.")) {
            return Optional.of(
                    name + " can be updated dynamically only for one listener, behind listener.name.<name>.");
        }
        Findings findings = new Findings();
        Assignment.parse(settingsOf(Map.of(name, text)).get(0), key, findings);
        return findings.errors().stream().findFirst();
    }

    /** What a znode holds for that value. */
    public String toStored(String name, String text) {
        return isSecret(name) ? secrets.seal(text) : text.trim();
    }

    /** Nothing for a secret that neither the passphrase nor the former one opens. */
    public Optional<String> fromStored(String name, String stored) {
        if (!isSecret(name)) {
            return Optional.of(stored);
        }
        return secrets.open(stored, SecurityKeys.PASSWORD_ENCODER_SECRET)
                .or(() -> secrets.open(stored, SecurityKeys.PASSWORD_ENCODER_OLD_SECRET));
    }

    /** The same, with each secret that only the former passphrase opens sealed by the current one. */
    public Map<String, String> resealed(Map<String, String> stored) {
        Map<String, String> resealed = new TreeMap<>(stored);
        stored.forEach((name, text) -> {
            if (isSecret(name)
                    && secrets.canSeal()
                    && secrets.open(text, SecurityKeys.PASSWORD_ENCODER_SECRET).isEmpty()) {
                fromStored(name, text).ifPresent(secret -> resealed.put(name, secrets.seal(secret)));
            }
        });
        return resealed;
    }

    private static boolean isSecret(String name) {
        return Keys.dynamic(name).filter(ConfigKey::isSecret).isPresent();
    }
}
