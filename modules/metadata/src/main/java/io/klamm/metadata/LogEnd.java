package io.klamm.metadata;

import java.util.Comparator;

/**
 * How far a replica's log reaches while its partition has no leader.
 *
 * @param asOfEpoch the leader epoch that has no leader, and in which the log therefore cannot grow
 * @param lastEpoch the leader epoch of its last record, or -1
 */
public record LogEnd(int asOfEpoch, int lastEpoch, long endOffset) {
    public static final Comparator<LogEnd> BY_COMPLETENESS =
            Comparator.comparingInt(LogEnd::lastEpoch).thenComparingLong(LogEnd::endOffset);
}
