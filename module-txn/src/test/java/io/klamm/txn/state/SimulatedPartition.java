package io.klamm.txn.state;

import io.klamm.core.api.TxnMarker;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.protocol.Errors;

/** A partition as transactions see it: it fences by epochs, and takes a first write only on the coordinator's word. */
final class SimulatedPartition {
    private static final class Known {
        short epoch = -1;
        int coordinatorEpoch = -1;
        int markers;
        final Set<String> open = new HashSet<>();
    }

    final Set<String> visible = new HashSet<>();
    private final Map<Long, Known> producers = new HashMap<>();

    boolean hasOpenTransaction() {
        return producers.values().stream().anyMatch(known -> !known.open.isEmpty());
    }

    /** Changes with each marker, which voids what the coordinator has said before. */
    int guard(Producer producer) {
        return of(producer.id()).markers;
    }

    Errors write(Producer producer, String value, int guard) {
        Known known = of(producer.id());
        if (producer.epoch() < known.epoch) {
            return Errors.PRODUCER_FENCED;
        }
        if (guard != known.markers) {
            return Errors.CONCURRENT_TRANSACTIONS;
        }
        known.epoch = producer.epoch();
        known.open.add(value);
        return Errors.NONE;
    }

    /** False if a newer coordinator has written here. */
    boolean mark(TxnMarker marker) {
        Known known = of(marker.producerId());
        if (marker.producerEpoch() < known.epoch
                || (marker.producerEpoch() == known.epoch && marker.newEpoch() && !known.open.isEmpty())) {
            return true;
        }
        if (marker.coordinatorEpoch() < known.coordinatorEpoch) {
            return false;
        }
        if (marker.commit()) {
            visible.addAll(known.open);
        }
        known.open.clear();
        known.epoch = marker.producerEpoch();
        known.coordinatorEpoch = marker.coordinatorEpoch();
        known.markers++;
        return true;
    }

    private Known of(long producerId) {
        return producers.computeIfAbsent(producerId, id -> new Known());
    }
}
