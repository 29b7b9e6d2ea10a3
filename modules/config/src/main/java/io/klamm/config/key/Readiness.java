package io.klamm.config.key;

import java.util.List;
import java.util.regex.Pattern;

/** The keys that are read and checked, and steer a feature that this release does not have. */
public final class Readiness {
    private static final Pattern WAITING = Pattern.compile(String.join("|", List.of()));

    private Readiness() {}

    public static boolean isWaiting(ConfigKey<?> key) {
        return key.whyNoEffect().isEmpty() && WAITING.matcher(key.name()).matches();
    }
}
