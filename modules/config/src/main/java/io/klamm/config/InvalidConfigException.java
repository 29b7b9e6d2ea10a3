package io.klamm.config;

import io.klamm.config.layer.Findings;
import java.util.List;

/** Settings were refused. It carries every error at once, each a line that names the key and never a secret. */
public final class InvalidConfigException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String[] errors;
    private final String[] warnings;

    public InvalidConfigException(List<String> errors, List<String> warnings) {
        super(String.join("\n", errors));
        this.errors = errors.toArray(String[]::new);
        this.warnings = warnings.toArray(String[]::new);
    }

    public List<String> errors() {
        return List.of(errors);
    }

    /** What else was found on the way; one of these may explain an error. */
    public List<String> warnings() {
        return List.of(warnings);
    }

    static void throwIfAny(Findings findings) {
        if (!findings.errors().isEmpty()) {
            throw new InvalidConfigException(findings.errors(), findings.warnings());
        }
    }
}
