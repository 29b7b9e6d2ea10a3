package io.klamm.log.compaction;

import com.google.common.primitives.ImmutableLongArray;
import io.klamm.log.segment.BatchHeader;
import java.util.Collections;
import java.util.Map;

/**
 * What compaction must keep for the producers' state to be rebuilt from the log.
 *
 * @param lastOffsets sorted: where each producer's last batch ends, which stays if only as a header
 * @param markedEpochs by producer id, the epochs that only a marker tells of
 */
public record LiveProducers(ImmutableLongArray lastOffsets, Map<Long, Short> markedEpochs) {
    boolean needBatch(BatchHeader batch) {
        return Collections.binarySearch(lastOffsets.asList(), batch.lastOffset()) >= 0;
    }

    boolean needMarker(BatchHeader marker) {
        return markedEpochs.getOrDefault(marker.producerId(), (short) -1) == marker.producerEpoch();
    }
}
