package io.klamm.config.layer;

import io.klamm.config.value.Quote;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers every error and warning of one reading, so that all are reported at once. One thread uses it. */
public final class Findings {
    private final Set<String> errors = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    public void error(String place, String message) {
        errors.add(placed(place, message));
    }

    public void warn(String place, String message) {
        warnings.add(placed(place, message));
    }

    public List<String> errors() {
        return List.copyOf(errors);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    private static String placed(String place, String message) {
        return Quote.oneLine(place.isEmpty() ? message : place + ": " + message);
    }
}
