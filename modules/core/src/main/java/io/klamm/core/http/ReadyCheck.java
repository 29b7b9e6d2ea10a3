package io.klamm.core.http;

import java.util.Optional;

/** One condition of {@code /health/ready}, bound in a set. It is asked only between the boot and the stop. */
public interface ReadyCheck {
    /** A sentence on why clients should stay away just now. It must not wait. */
    Optional<String> objection();
}
