package io.klamm.txn.state;

import io.klamm.core.api.TxnMarker;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;

/** Gets markers to their partitions' leaders, wherever those are. */
public interface MarkerSender {
    /**
     * Tries until each partition has committed {@code marker} or is gone, and then runs {@code done} on any thread. It gives
     * up once {@code wanted} says no.
     */
    void send(TxnMarker marker, Set<TopicPartition> partitions, BooleanSupplier wanted, Runnable done);
}
