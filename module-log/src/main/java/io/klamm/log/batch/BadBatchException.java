package io.klamm.log.batch;

import io.klamm.log.AppendResult;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Ends the reading of a batch that cannot be stored. Clients provoke it at will, so it has no stack trace. */
public final class BadBatchException extends Exception {
    private static final long serialVersionUID = 1;

    private final Errors error;
    private @Nullable Flaw flaw;
    private final transient List<AppendResult.RecordError> recordErrors;

    BadBatchException(Errors error, String message) {
        this(error, message, List.of());
    }

    BadBatchException(Errors error, String message, List<AppendResult.RecordError> recordErrors) {
        super(message, null, false, false);
        this.error = error;
        this.recordErrors = List.copyOf(recordErrors);
    }

    static BadBatchException invalid(String message) {
        return new BadBatchException(Errors.INVALID_RECORD, message);
    }

    BadBatchException because(@Nullable Flaw cause) {
        flaw = cause;
        return this;
    }

    public Optional<Flaw> flaw() {
        return Optional.ofNullable(flaw);
    }

    public AppendResult.Refused refusal() {
        return new AppendResult.Refused(error, String.valueOf(getMessage()), recordErrors);
    }
}
