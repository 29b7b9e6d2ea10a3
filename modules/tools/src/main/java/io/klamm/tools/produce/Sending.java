package io.klamm.tools.produce;

import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.util.Optional;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Sends the lines, and keeps account of those that were not stored. It goes on after a line that was refused for what
 * it holds, and stops reading after any other failure. Its monitor guards the account, which the client's thread writes.
 */
final class Sending {
    /** {@code firstLost} is the number of a line, counted from 1. */
    record Summary(long written, long lost, @Nullable Long firstLost) {}

    private final Producer<byte[], byte[]> producer;
    private final boolean sync;
    private final @Nullable Terminal typist;
    private long lines;
    private long written;
    private long lost;
    private long firstLost = Long.MAX_VALUE;
    private @Nullable Exception firstFailure;
    private volatile boolean stopped;

    /** {@code typist} is given if a person types the lines, who gets a prompt, and hears of each loss at once. */
    Sending(Producer<byte[], byte[]> producer, boolean sync, @Nullable Terminal typist) {
        this.producer = producer;
        this.sync = sync;
        this.typist = typist;
    }

    /** Returns once the fate of every line that it has read is known. */
    void sendAll(RecordSource source) {
        boolean more = true;
        while (more && !stopped) {
            if (typist != null) {
                typist.out().print(">");
                typist.out().flush();
            }
            more = sendNext(source);
            if (sync) {
                producer.flush();
            }
        }
        producer.flush();
    }

    private boolean sendNext(RecordSource source) {
        long number = lines + 1;
        try {
            ProducerRecord<byte[], byte[]> record = source.next();
            if (record == null) {
                return false;
            }
            count(number);
            send(record, number);
        } catch (IOException | RuntimeException failure) {
            count(number);
            lose(number, failure);
        }
        return true;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    private void send(ProducerRecord<byte[], byte[]> record, long number) {
        producer.send(record, (stored, failure) -> {
            if (failure == null) {
                countWritten();
            } else {
                lose(number, failure);
            }
        });
    }

    private synchronized void count(long number) {
        lines = number;
    }

    private synchronized void countWritten() {
        written++;
    }

    private synchronized void lose(long number, Exception failure) {
        lost++;
        if (number < firstLost) {
            firstLost = number;
            firstFailure = failure;
        }
        if (!(failure instanceof RecordTooLargeException || failure instanceof InvalidRecordException)) {
            stopped = true;
        }
        if (typist != null) {
            typist.warn("Line " + number + " was not stored: " + Failures.reason(failure));
        }
    }

    synchronized Summary summary() {
        return new Summary(written, lost, lost == 0 ? null : firstLost);
    }

    /** The failure that tells of them, if there are any. */
    synchronized Optional<ToolException> losses() {
        if (firstFailure == null) {
            return Optional.empty();
        }
        return Optional.of(new ToolException(
                (lost == 1
                                ? "Line " + firstLost + " was"
                                : lost + " lines, of which line " + firstLost + " is the first, were")
                        + " not stored" + (stopped ? ", and nothing after line " + lines + " was read" : ""),
                firstFailure));
    }
}
