package io.klamm.log;

import java.util.List;
import org.apache.kafka.common.protocol.Errors;

/** What became of an append. */
public sealed interface AppendResult {
    /**
     * The records are in the file, from this call or from the one that it repeats.
     *
     * @param endOffset the offset after their last
     * @param logAppendTime -1 unless the topic stamps records on append
     */
    record Stored(long baseOffset, long endOffset, long logAppendTime) implements AppendResult {}

    /** Nothing was stored. */
    record Refused(Errors error, String message, List<RecordError> recordErrors) implements AppendResult {}

    /** Nothing was stored; call again from a thread that may block. */
    record WouldBlock() implements AppendResult {}

    /** Nothing was stored, since it would open a transaction. Once its coordinator agrees, {@code confirm} and call again. */
    record Unverified(long producerId, short producerEpoch, Runnable confirm) implements AppendResult {}

    /** Why the record at {@code index} of its batch is unacceptable. */
    record RecordError(int index, String message) {}
}
