package io.klamm.txn.state;

import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The heap that this broker's transactional ids may take. What is loaded counts, but is never refused. */
public final class TxnBudget {
    private static final Logger LOG = LoggerFactory.getLogger(TxnBudget.class);
    private static final int HEAP_PERCENT = 15;

    /** The rest is kept for the transactions of the ids that there are. */
    private static final int NEW_IDS_PERCENT = 80;

    private static final int ID_BYTES = 300;
    private static final int PARTITION_BYTES = 80;

    private final AtomicLong usedBytes = new AtomicLong();
    private final long limitBytes;
    private final RateLimitedLog refusals;

    public TxnBudget(Clock clock) {
        this(Runtime.getRuntime().maxMemory() / 100 * HEAP_PERCENT, clock);
    }

    public TxnBudget(long limitBytes, Clock clock) {
        this.limitBytes = limitBytes;
        refusals = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    boolean admits(String id, @Nullable Txn before, Txn after) {
        long bytes = sizeOf(id, after) - sizeOf(id, before);
        if (bytes <= 0
                || usedBytes.get() + bytes <= (before == null ? limitBytes / 100 * NEW_IDS_PERCENT : limitBytes)) {
            return true;
        }
        refusals.log(
                "Refused transactional.id {}: such ids take {} bytes of the {} that the heap has for them. Lower transactional.id.expiration.ms, or give the broker a larger heap",
                UserText.quote(id),
                usedBytes.get(),
                limitBytes);
        return false;
    }

    void replace(String id, @Nullable Txn before, @Nullable Txn after) {
        usedBytes.addAndGet(sizeOf(id, after) - sizeOf(id, before));
    }

    private static long sizeOf(String id, @Nullable Txn txn) {
        if (txn == null) {
            return 0;
        }
        long bytes = ID_BYTES + 2L * id.length();
        for (TopicPartition partition : txn.partitions()) {
            bytes += PARTITION_BYTES + partition.topic().length();
        }
        return bytes;
    }
}
