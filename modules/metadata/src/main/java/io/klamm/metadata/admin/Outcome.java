package io.klamm.metadata.admin;

import java.util.Optional;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** What became of one item of an admin request: its result, or else why it has none. */
public record Outcome<R>(
        Optional<R> result, Errors error, @Nullable String message) {
    public static <R> Outcome<R> of(R result) {
        return new Outcome<>(Optional.of(result), Errors.NONE, null);
    }

    public static <R> Outcome<R> refused(Refusal refusal) {
        return new Outcome<>(Optional.empty(), refusal.error(), refusal.getMessage());
    }
}
