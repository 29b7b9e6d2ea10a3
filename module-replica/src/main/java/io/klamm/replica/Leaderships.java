package io.klamm.replica;

import io.klamm.core.api.TxnMarker;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.protocol.Errors;

/** Tells a coordinator which partitions of its topic this broker leads. */
public interface Leaderships {
    /** Call it in {@code Stage.COORDINATORS}, before this broker leads anything. */
    void watch(String topic, Listener listener);

    /** Called on the image thread, so it only hands work over. Each election is followed by one resignation. */
    interface Listener {
        void elected(int partition, LeaderLog log);

        void resigned(int partition);

        /** Writes {@code marker} to a partition of the topic, as {@link Markers#write} does. Any thread may call it. */
        CompletionStage<Errors> endTransaction(int partition, TxnMarker marker);
    }
}
