package io.klamm.replica.partition;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.Candidates;
import io.klamm.metadata.IsrChange;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.PartitionImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A leader's rules for one epoch: who is in sync, and how far the high watermark may go. It does no I/O, and takes time
 * as an argument. {@link Leading} guards it.
 */
final class Isr {
    private static final long NEVER = Long.MIN_VALUE / 2;

    /** A leader that cannot record a shrink for this long may have been replaced. */
    private static final long CUT_OFF_AFTER_MS = 2_000;

    /** What the leader knows of one follower, from its fetches in this epoch. */
    private static final class Follower {
        final int id;
        long brokerEpoch = -1;
        long startOffset = -1;
        long endOffset = -1;
        long caughtUpAtMs = NEVER;
        long readAtMs = NEVER;
        long leaderEndAtRead = Long.MAX_VALUE;
        boolean inSync;

        /** Whether the high watermark waits for it: it is in the ISR, may be by now, or is about to be. */
        boolean awaited;

        Follower(int id) {
            this.id = id;
        }
    }

    private final PartitionId partition;
    private final BrokerImage self;
    private final long epochStartOffset;
    private final long lagTimeMaxMs;
    private final List<Follower> followers = new ArrayList<>(2);
    private PartitionImage state;
    private @Nullable IsrChange proposed;
    private long proposedAtMs;

    Isr(PartitionId partition, BrokerImage self, PartitionImage state, long epochStartOffset, long lagTimeMaxMs) {
        this.partition = partition;
        this.self = self;
        this.state = state;
        this.epochStartOffset = epochStartOffset;
        this.lagTimeMaxMs = lagTimeMaxMs;
    }

    /** Call it with the first state too. */
    void update(PartitionImage next, long nowMs) {
        state = next;
        if (proposed != null && proposed.partitionEpoch() != next.partitionEpoch()) {
            proposed = null;
        }
        for (int id : Iterables.concat(next.replicas(), next.isr())) {
            if (id != self.id() && find(id) == null) {
                followers.add(new Follower(id));
            }
        }
        for (Follower follower : followers) {
            boolean inSync = next.isr().contains(follower.id);
            if (inSync && !follower.inSync) {
                follower.caughtUpAtMs = nowMs;
                follower.awaited = true;
            }
            follower.inSync = inSync;
        }
    }

    /** The image shows the outcome of {@code change}. */
    void settled(IsrChange change) {
        if (change.equals(proposed)) {
            proposed = null;
        }
    }

    boolean counts(int id) {
        return state.isr().contains(id)
                || (proposed != null && proposed.next().isr().contains(id));
    }

    boolean accepts(int id, long brokerEpoch) {
        Follower follower = find(id);
        return follower != null && state.replicas().contains(id) && brokerEpoch >= follower.brokerEpoch;
    }

    /**
     * A follower whose log agrees with the leader's asks for what follows {@code endOffset}. It has caught up as of its
     * read before, if it has all that there was then.
     *
     * @return whether it is in sync
     */
    boolean fetched(int id, long brokerEpoch, long startOffset, long endOffset, long leaderEnd, long nowMs) {
        Follower follower = requireNonNull(find(id));
        if (brokerEpoch == follower.brokerEpoch
                && (endOffset < follower.endOffset
                        || (endOffset == follower.endOffset && startOffset < follower.startOffset))) {
            // A late fetch from a connection that was given up. No session would repeat the later one while all is
            // idle.
            return follower.inSync;
        }
        if (brokerEpoch != follower.brokerEpoch && follower.brokerEpoch >= 0) {
            follower.caughtUpAtMs = NEVER;
            follower.leaderEndAtRead = Long.MAX_VALUE;
        }
        if (endOffset >= leaderEnd) {
            follower.caughtUpAtMs = nowMs;
        } else if (endOffset >= follower.leaderEndAtRead) {
            follower.caughtUpAtMs = Math.max(follower.caughtUpAtMs, follower.readAtMs);
        }
        follower.brokerEpoch = brokerEpoch;
        follower.startOffset = startOffset;
        follower.endOffset = endOffset;
        follower.readAtMs = nowMs;
        follower.leaderEndAtRead = leaderEnd;
        return follower.inSync;
    }

    /** Returns a change to write, if one is due and the outcome of the last is known. */
    @Nullable
    IsrChange review(Map<Integer, BrokerImage> brokers, long leaderEnd, long highWatermark, int minIsr, long nowMs) {
        List<Integer> isr = new ArrayList<>(state.isr());
        List<BrokerImage> joining = new ArrayList<>();
        for (Follower follower : followers) {
            if (follower.endOffset >= leaderEnd) {
                follower.caughtUpAtMs = nowMs;
            }
            boolean keepsUp = nowMs - follower.caughtUpAtMs <= lagTimeMaxMs;
            BrokerImage broker = brokers.get(follower.id);
            boolean mayJoin = !follower.inSync
                    && keepsUp
                    && state.replicas().contains(follower.id)
                    && broker != null
                    && broker.epoch() == follower.brokerEpoch
                    && broker.canServe(partition);
            follower.awaited = follower.inSync
                    || mayJoin
                    || (proposed != null && proposed.next().isr().contains(follower.id));
            if (follower.inSync && !keepsUp) {
                isr.remove(Integer.valueOf(follower.id));
            } else if (mayJoin && follower.endOffset >= Math.max(highWatermark, epochStartOffset)) {
                isr.add(follower.id);
                joining.add(broker);
            }
        }
        Candidates next = state.candidates().withIsr(isr, minIsr);
        if (proposed != null || next.equals(state.candidates())) {
            return null;
        }
        proposed = new IsrChange(partition, state.partitionEpoch(), next, self, joining);
        proposedAtMs = nowMs;
        return proposed;
    }

    /** How far the high watermark may go; -1 if it must stay. */
    long committable(long leaderEnd, int minIsr) {
        if (!state.candidates().canCommit(minIsr)) {
            return -1;
        }
        long offset = leaderEnd;
        for (int i = 0; i < followers.size(); i++) {
            Follower follower = followers.get(i);
            offset = follower.awaited ? Math.min(offset, follower.endOffset) : offset;
        }
        return offset;
    }

    /** The offset below which no replica that is up has a record. */
    long lowWatermark(Map<Integer, BrokerImage> brokers, long leaderStart) {
        long offset = leaderStart;
        for (Follower follower : followers) {
            BrokerImage broker = brokers.get(follower.id);
            if (broker != null && broker.canServe(partition) && state.replicas().contains(follower.id)) {
                offset = Math.min(offset, follower.startOffset);
            }
        }
        return offset;
    }

    boolean isCutOff(long nowMs) {
        return proposed != null
                && nowMs - proposedAtMs > CUT_OFF_AFTER_MS
                && !proposed.next().isr().containsAll(state.isr());
    }

    /** The followers in sync that have {@code offset}. */
    List<Leading.Holder> holdersOf(long offset, long nowMs) {
        return followers.stream()
                .filter(follower -> follower.inSync && follower.startOffset <= offset && offset <= follower.endOffset)
                .map(follower -> new Leading.Holder(follower.id, follower.endOffset, nowMs - follower.caughtUpAtMs))
                .toList();
    }

    private @Nullable Follower find(int id) {
        for (int i = 0; i < followers.size(); i++) {
            if (followers.get(i).id == id) {
                return followers.get(i);
            }
        }
        return null;
    }
}
