package io.klamm.config.key;

import java.util.Optional;

/** The value of each key, with fall-backs and defaults applied. */
public interface Values {
    <T> Optional<T> find(ConfigKey<T> key);

    /** Whether someone gave this very key a value. */
    boolean isSet(ConfigKey<?> key);

    /** For a key that always has a value. */
    default <T> T get(ConfigKey<T> key) {
        return find(key).orElseThrow(() -> new IllegalStateException(key.name() + " has no value and no default"));
    }
}
