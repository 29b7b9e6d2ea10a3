package io.klamm.log.segment;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where a segment's latest batches begin, so that a consumer which keeps up is served without reading the disk. Its
 * monitor guards it.
 */
final class RecentBatches {
    private static final int FEWEST = 8;
    private static final int MOST = 512;

    /** Each slot is a boundary between batches: the offset and the position of the one that follows. */
    private long[] offsets = new long[0];

    private int[] positions = new int[0];
    private int count;

    synchronized void add(BatchHeader batch) {
        if (count == 0) {
            addBoundary(batch.baseOffset(), batch.position());
        }
        addBoundary(batch.lastOffset() + 1, batch.endPosition());
    }

    /** The bytes from the batch that holds {@code offset} to the boundary {@code endOffset}, if they are recent. */
    synchronized Segment.@Nullable Span span(long offset, long endOffset) {
        int first = floor(offset);
        int end = floor(endOffset);
        if (first < 0 || end <= first) {
            return null;
        }
        return new Segment.Span(positions[first], positions[first + 1] - positions[first], positions[end]);
    }

    synchronized void forget() {
        if (count > 0) {
            offsets = new long[0];
            positions = new int[0];
            count = 0;
        }
    }

    private int floor(long offset) {
        int found = Arrays.binarySearch(offsets, 0, count, offset);
        return found >= 0 ? found : -found - 2;
    }

    private void addBoundary(long offset, int position) {
        if (count == MOST) {
            count = MOST / 2;
            System.arraycopy(offsets, count, offsets, 0, count);
            System.arraycopy(positions, count, positions, 0, count);
        } else if (count == offsets.length) {
            offsets = Arrays.copyOf(offsets, Math.max(FEWEST, 2 * count));
            positions = Arrays.copyOf(positions, offsets.length);
        }
        offsets[count] = offset;
        positions[count++] = position;
    }
}
