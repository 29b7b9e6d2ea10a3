package io.klamm.group.state;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.group.records.RebalanceCause;
import jakarta.inject.Inject;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * The heap that all groups of this broker may take, which bounds how many groups, members and offsets there are. What
 * is loaded from the log counts, but is never refused. Any thread may call it.
 */
public final class MemoryBudget {
    private static final Logger LOG = LoggerFactory.getLogger(MemoryBudget.class);
    private static final int HEAP_PERCENT = 40;

    /** The rest is kept for those who are in, so that a flood of newcomers cannot stop their rebalances. */
    private static final int NEWCOMERS_PERCENT = 90;

    private static final int ASCII_CHAR_BYTES = 1 + 1;
    private static final int OTHER_CHAR_BYTES = 2 + 3;

    private final AtomicLong usedBytes = new AtomicLong();
    private final long limitBytes;
    private final RateLimitedLog refusals;

    @Inject
    MemoryBudget(Clock clock) {
        this(Runtime.getRuntime().maxMemory() / 100 * HEAP_PERCENT, clock);
    }

    public MemoryBudget(long limitBytes, Clock clock) {
        this.limitBytes = limitBytes;
        this.refusals = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    /** Whether there is room for a new member, or for offsets of partitions that the group had none for. */
    public boolean admitsNew(String groupId, long bytes) {
        return admits(groupId, bytes, limitBytes / 100 * NEWCOMERS_PERCENT);
    }

    /** Whether what is there already may grow by {@code bytes}. */
    public boolean admitsGrowth(String groupId, long bytes) {
        return admits(groupId, bytes, limitBytes);
    }

    void add(long bytes) {
        if (bytes != 0) {
            usedBytes.addAndGet(bytes);
        }
    }

    /** What a string's characters take at most, with the UTF-8 copy that a reply makes of them. */
    public static long sizeOf(String text) {
        return (long) text.length() * (CharMatcher.ascii().matchesAllOf(text) ? ASCII_CHAR_BYTES : OTHER_CHAR_BYTES);
    }

    public static long sizeOf(@Nullable RebalanceCause cause) {
        return cause == null ? 0 : sizeOf(cause.text()) + sizeOf(requireNonNullElse(cause.memberId(), ""));
    }

    private boolean admits(String groupId, long bytes, long ceilingBytes) {
        if (bytes <= 0 || usedBytes.get() + bytes <= ceilingBytes) {
            return true;
        }
        refusals.log(
                "Refused group {} another {} bytes: groups and offsets take {} bytes of the {} that the heap has for"
                        + " them. Delete unused groups, or give the broker a larger heap",
                UserText.quote(groupId),
                bytes,
                usedBytes.get(),
                ceilingBytes);
        return false;
    }
}
