package io.klamm.console.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record, as far as it is shown.
 *
 * @param headers the first of its {@code headerCount}
 * @param marker {@code COMMIT} or {@code ABORT} for the end of a transaction; else null
 */
public record RecordRow(
        long offset,
        long timeMs,
        @Nullable Excerpt key,
        @Nullable Excerpt value,
        List<Header> headers,
        int headerCount,
        @Nullable String marker) {
    /** One of a record's headers. */
    public record Header(@Nullable Excerpt key, @Nullable Excerpt value) {}
}
