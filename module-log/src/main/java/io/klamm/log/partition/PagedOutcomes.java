package io.klamm.log.partition;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.klamm.log.Abort;
import io.klamm.log.Blocking;
import io.klamm.log.batch.Batch;
import io.klamm.log.compaction.Outcomes;
import io.klamm.log.segment.BatchHeader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Looks up aborted transactions a page at a time, for one who holds the upkeep lock and mostly goes forward. */
final class PagedOutcomes implements Outcomes {
    private final LogState log;
    private ListMultimap<Long, Abort> byProducer = ImmutableListMultimap.of();
    private long from;
    private long to;

    PagedOutcomes(LogState log) {
        this.log = log;
    }

    @Override
    public @Nullable Abort abortOf(BatchHeader batch) throws IOException {
        if (!batch.has(Batch.TRANSACTIONAL_FLAG)) {
            return null;
        }
        long offset = batch.baseOffset();
        if (offset < from || offset >= to) {
            Aborts.Page page = requireNonNull(log.aborts.find(log.segments, offset, Long.MAX_VALUE, Blocking.ALLOWED));
            byProducer = Multimaps.index(page.aborts, Abort::producerId);
            from = offset;
            to = page.endOffset;
        }
        for (Abort abort : byProducer.get(batch.producerId())) {
            if (abort.firstOffset() <= offset && offset <= abort.markerOffset()) {
                return abort;
            }
        }
        return null;
    }
}
