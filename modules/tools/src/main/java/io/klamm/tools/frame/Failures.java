package io.klamm.tools.frame;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.common.KafkaException;

/** Puts an exception into words. */
public final class Failures {
    private Failures() {}

    /** What a future or a stream has wrapped. */
    public static Throwable unwrap(Throwable failure) {
        Throwable inner = failure;
        while (inner.getCause() != null
                && (inner instanceof ExecutionException
                        || inner instanceof CompletionException
                        || inner instanceof UncheckedIOException)) {
            inner = inner.getCause();
        }
        return inner;
    }

    /** One line, which ends with a full stop. */
    public static String reason(Throwable failure) {
        String text = words(unwrap(failure)).strip().replaceAll("\\s*\\R\\s*", " ");
        return text.endsWith(".") || text.endsWith("?") ? text : text + ".";
    }

    /** Waits for an answer, and gives the reason if it is a failure. */
    public static Optional<String> of(Future<?> answer) throws InterruptedException {
        try {
            answer.get();
            return Optional.empty();
        } catch (ExecutionException e) {
            return Optional.of(reason(e));
        }
    }

    private static String words(Throwable failure) {
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (failure instanceof AccessDeniedException denied) {
            return "permission for " + denied.getFile() + " is denied";
        }
        String message = failure.getMessage();
        Throwable cause = failure.getCause();
        // The clients wrap what went wrong in a plain KafkaException, which says only what they were doing.
        if (cause != null && (message == null || failure.getClass() == KafkaException.class)) {
            return words(cause);
        }
        return message == null || message.isBlank() ? failure.getClass().getSimpleName() : message;
    }
}
