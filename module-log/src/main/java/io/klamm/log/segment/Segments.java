package io.klamm.log.segment;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** A log's segments at one moment, oldest first. There is always one, and the last takes the appends. */
public record Segments(List<Segment> all) {
    public Segments {
        all = List.copyOf(all);
    }

    public Segment first() {
        return all.get(0);
    }

    public Segment active() {
        return all.get(all.size() - 1);
    }

    public List<Segment> sealed() {
        return all.subList(0, all.size() - 1);
    }

    /** The place of the last segment that begins at or before {@code offset}, or else 0. */
    public int placeOf(long offset) {
        int low = 0;
        int high = all.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (all.get(middle).baseOffset() <= offset) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The segment that would hold {@code offset}, and all later ones. */
    public List<Segment> from(long offset) {
        return all.subList(placeOf(offset), all.size());
    }

    /** The offset at which the segment after {@code segment} begins; the largest there is for the active one. */
    public long ceilingOf(Segment segment) {
        int next = placeOf(segment.baseOffset()) + 1;
        return next < all.size() ? all.get(next).baseOffset() : Long.MAX_VALUE;
    }

    public long sizeBytes() {
        return all.stream().mapToLong(Segment::sizeBytes).sum();
    }

    /** Without {@code removed}, and with {@code added} in their places by offset. */
    public Segments replace(Collection<Segment> removed, Collection<Segment> added) {
        List<Segment> changed = new ArrayList<>(all);
        changed.removeAll(Set.copyOf(removed));
        changed.addAll(added);
        changed.sort(Comparator.comparingLong(Segment::baseOffset));
        return new Segments(changed);
    }
}
