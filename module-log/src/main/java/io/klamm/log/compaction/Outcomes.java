package io.klamm.log.compaction;

import io.klamm.log.Abort;
import io.klamm.log.segment.BatchHeader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Tells a cleaning how the transactions ended whose batches it meets. */
public interface Outcomes {
    /** The aborted transaction that {@code batch} is a part or the marker of, if any. */
    @Nullable
    Abort abortOf(BatchHeader batch) throws IOException;
}
