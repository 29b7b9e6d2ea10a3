package io.klamm.config.layer;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.value.BadValueException;
import java.util.Optional;

/**
 * A setting of a declared key, parsed.
 *
 * @param value nothing if the setting leaves the key unset
 */
public record Assignment<T>(Setting setting, ConfigKey<T> key, Optional<T> value) {
    /** Reports a bad value, and gives nothing for it. */
    public static <T> Optional<Assignment<?>> parse(Setting setting, ConfigKey<T> key, Findings findings) {
        Origin origin = setting.origin();
        String mention = key.mention(setting.name(), setting.text());
        try {
            Optional<T> value = key.parse(
                    setting.text(), origin.syntax(), slip -> findings.warn(origin.place(), mention + "; " + slip));
            return Optional.of(new Assignment<>(setting, key, value));
        } catch (BadValueException e) {
            findings.error(origin.place(), mention + "; " + e.getMessage());
            return Optional.empty();
        }
    }

    /** The value as Kafka would write it. For a secret, this is the secret. */
    public Optional<String> plainText() {
        return value.map(key.type()::format);
    }

    @SuppressWarnings("unchecked") // The keys are the same object, so their types are the same.
    public <V> Optional<V> valueOf(ConfigKey<V> wanted) {
        if (!wanted.equals(key)) {
            throw new IllegalArgumentException(setting.name() + " does not set " + wanted.name());
        }
        return (Optional<V>) value;
    }
}
