package io.klamm.replica;

import io.klamm.core.api.TxnMarker;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;

/** Ends transactions in the partitions that this broker leads. Any thread may call it, and it never blocks. */
public interface Markers {
    /** Completes, on any thread, with {@code NONE} once the marker is committed, or with why that is unknown. */
    CompletionStage<Errors> write(TopicPartition partition, TxnMarker marker);
}
