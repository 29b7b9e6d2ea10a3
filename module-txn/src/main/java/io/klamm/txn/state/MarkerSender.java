package io.klamm.txn.state;

import java.util.function.BooleanSupplier;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import io.klamm.core.api.TxnMarker;
/** Gets markers to their partitions' leaders, wherever those are. */
public interface MarkerSender {
    /**
     * Tries until each partition has committed {@code marker} or is gone, and then runs {@code done} on any thread. It gives
     * up once {@code wanted} says no.
     */
    void send(TxnMarker marker, Set<TopicPartition> partitions, BooleanSupplier wanted, Runnable done);
}
