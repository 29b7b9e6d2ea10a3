package io.klamm.integration.simulation;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import io.klamm.config.TopicConfig;
import io.klamm.core.api.FileSlice;
import io.klamm.core.api.TxnMarker;
import io.klamm.log.ActiveProducer;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.log.EpochEnd;
import io.klamm.log.FoundOffset;
import io.klamm.log.Log;
import io.klamm.log.Reach;
import io.klamm.log.ReadResult;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.protocol.Errors;

/** A log in memory, of which a crash may take all but a flushed prefix. It shows the ledger what it commits. */
final class MemoryLog implements Log {
    /** Rides in a {@link FileSlice} in place of a file, until the network unpacks it. */
    record Payload(ByteBuffer bytes) implements Runnable {
        @Override
        public void run() {}
    }

    private static final int NO_EPOCH = -1;

    final TopicIdPartition id;
    private final int brokerId;
    private final Timeline time;
    private final Ledger ledger;

    /** By base offset. */
    private final NavigableMap<Long, Entry> entries = new TreeMap<>();

    /** By the offset at which each began. */
    private final NavigableMap<Long, Integer> epochs = new TreeMap<>();

    private TopicConfig config;
    private long startOffset;
    private long endOffset;
    private long highWatermark;
    private long flushedOffset;
    private long checkpointedWatermark;
    private int ledEpoch = NO_EPOCH;
    private int followedEpoch = NO_EPOCH;
    private boolean online = true;

    MemoryLog(int brokerId, TopicIdPartition id, TopicConfig config, Timeline time, Ledger ledger) {
        this.brokerId = brokerId;
        this.id = id;
        this.config = config;
        this.time = time;
        this.ledger = ledger;
    }

    /** Those with a record from {@code offset} on. */
    Collection<Entry> entriesFrom(long offset) {
        Map.Entry<Long, Entry> holder = entries.floorEntry(offset);
        return entries.tailMap(holder != null && holder.getValue().endOffset() > offset ? holder.getKey() : offset)
                .values();
    }

    void flush() {
        if (online) {
            flushedOffset = endOffset;
            checkpointedWatermark = highWatermark;
        }
    }

    void goOffline() {
        online = false;
    }

    void loseUnflushed() {
        long keptOffset = time.chance(0.5) ? flushedOffset : time.random.nextLong(flushedOffset, endOffset + 1);
        if (keptOffset < endOffset) {
            time.count(Reached.UNFLUSHED_LOSS);
            note("loses its tail from " + keptOffset);
            cut(keptOffset);
        }
    }

    /** What loading its folder leaves. */
    void recover() {
        online = true;
        resign();
        if (endOffset < startOffset) {
            beginAt(startOffset);
        }
        epochs.tailMap(endOffset).clear();
        highWatermark = Longs.constrainToRange(checkpointedWatermark, startOffset, endOffset);
    }

    @Override
    public TopicConfig config() {
        return config;
    }

    @Override
    public void reconfigure(TopicConfig changed) {
        config = changed;
    }

    @Override
    public void lead(int leaderEpoch) {
        ledEpoch = leaderEpoch;
        followedEpoch = NO_EPOCH;
        if (online) {
            note("leads epoch " + leaderEpoch);
            beginEpoch(leaderEpoch, endOffset);
            ledger.requireComplete(this, leaderEpoch);
        }
    }

    @Override
    public void follow(int leaderEpoch) {
        ledEpoch = NO_EPOCH;
        followedEpoch = leaderEpoch;
    }

    @Override
    public void resign() {
        follow(NO_EPOCH);
    }

    @Override
    public AppendResult append(ByteBuffer records, AppendOrigin origin, int leaderEpoch, Blocking blocking) {
        if (!online || leaderEpoch != ledEpoch) {
            return new AppendResult.Refused(
                    online ? Errors.NOT_LEADER_OR_FOLLOWER : Errors.KAFKA_STORAGE_ERROR, "", List.of());
        }
        if (blocking == Blocking.FORBIDDEN && time.mishap()) {
            return new AppendResult.WouldBlock();
        }
        Entry sent = Entry.decode(records).get(0);
        Entry stored = new Entry(endOffset, sent.count(), leaderEpoch, sent.id());
        add(stored);
        return new AppendResult.Stored(stored.baseOffset(), endOffset, -1);
    }

    @Override
    public List<AppendResult.Stored> appendRun(List<ByteBuffer> batches, AppendOrigin origin, int leaderEpoch) {
        throw new UnsupportedOperationException("The simulated network delivers requests one by one");
    }

    @Override
    public Errors copy(ByteBuffer batches, long leaderWatermark, int leaderEpoch) {
        List<Entry> copied = Entry.decode(batches);
        return asFollower(leaderEpoch, () -> {
            if (!copied.isEmpty() && copied.get(0).baseOffset() < endOffset) {
                return Errors.OFFSET_OUT_OF_RANGE;
            }
            copied.forEach(this::add);
            advanceHighWatermark(leaderWatermark);
            return Errors.NONE;
        });
    }

    @Override
    public Errors truncateTo(long offset, int leaderEpoch) {
        return asFollower(leaderEpoch, () -> {
            if (offset < endOffset) {
                time.count(Reached.TRUNCATION);
                note("is cut to " + offset);
                cut(Math.max(offset, startOffset));
                startOffset = Math.min(startOffset, endOffset);
            }
            return Errors.NONE;
        });
    }

    @Override
    public Errors restartAt(long offset, int leaderEpoch) {
        return asFollower(leaderEpoch, () -> {
            time.count(Reached.LOG_BEGUN_ANEW);
            note("begins anew at " + offset);
            beginAt(offset);
            return Errors.NONE;
        });
    }

    @Override
    @SuppressWarnings("NullAway") // Nothing looks at the slice's channel.
    public ReadResult read(Reach reach, long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking) {
        if (!online || offset < startOffset || offset > endOffset) {
            return new ReadResult.Failed(online ? Errors.OFFSET_OUT_OF_RANGE : Errors.KAFKA_STORAGE_ERROR);
        }
        long limit = reach == Reach.ALL ? endOffset : highWatermark;
        if (offset >= limit) {
            return new ReadResult.Nothing(false);
        }
        if (blocking == Blocking.FORBIDDEN && time.mishap()) {
            return new ReadResult.WouldBlock();
        }
        List<Entry> found = new ArrayList<>();
        for (Entry entry : entriesFrom(offset)) {
            if (entry.endOffset() > limit
                    || found.size() >= Math.max(wholeFirstBatch ? 1 : 0, maxBytes / Entry.BYTES)) {
                break;
            }
            found.add(entry);
        }
        return found.isEmpty()
                ? new ReadResult.Nothing(true)
                : new ReadResult.Batches(
                        new FileSlice(null, 0, found.size() * Entry.BYTES, new Payload(Entry.encode(found))),
                        Iterables.getLast(found).endOffset() < limit,
                        List.of());
    }

    @Override
    public FoundOffset firstAtOrAfter(long timestamp) {
        return largestTimestamp();
    }

    @Override
    public FoundOffset largestTimestamp() {
        throw new UnsupportedOperationException("Simulated records have no timestamps");
    }

    @Override
    public int leaderEpochAt(long offset) {
        Map.Entry<Long, Integer> start = epochs.floorEntry(offset);
        return start == null ? NO_EPOCH : start.getValue();
    }

    @Override
    public EpochEnd endOfEpoch(int leaderEpoch) {
        if (leaderEpoch < 0 || leaderEpoch > leaderEpochAt(Long.MAX_VALUE)) {
            return EpochEnd.UNKNOWN;
        }
        long end = endOffset;
        for (Map.Entry<Long, Integer> start : epochs.descendingMap().entrySet()) {
            if (start.getValue() <= leaderEpoch) {
                return new EpochEnd(start.getValue(), end);
            }
            end = start.getKey();
        }
        return new EpochEnd(leaderEpoch, end);
    }

    @Override
    public long startOffset() {
        return startOffset;
    }

    @Override
    public long endOffset() {
        return endOffset;
    }

    @Override
    public long highWatermark() {
        return highWatermark;
    }

    @Override
    public void advanceHighWatermark(long offset) {
        long next = Math.min(offset, endOffset);
        if (next > highWatermark) {
            entries.subMap(highWatermark, next)
                    .values()
                    .forEach(entry -> ledger.committed(this, entry, Math.max(ledEpoch, followedEpoch)));
            highWatermark = next;
        }
    }

    @Override
    public Errors advanceStartOffset(long offset) {
        if (!online || offset > highWatermark) {
            return online ? Errors.OFFSET_OUT_OF_RANGE : Errors.KAFKA_STORAGE_ERROR;
        }
        if (offset > startOffset) {
            note("starts at " + offset);
            int epoch = leaderEpochAt(offset);
            epochs.headMap(offset).clear();
            if (epoch != NO_EPOCH) {
                epochs.put(offset, epoch);
            }
            startOffset = offset;
        }
        return Errors.NONE;
    }

    @Override
    public long compactedUpTo() {
        return 0;
    }

    @Override
    public void keepTombstonesFrom(long offset) {}

    @Override
    public String dir() {
        return "memory";
    }

    @Override
    public boolean isOnline() {
        return online;
    }

    private Errors asFollower(int leaderEpoch, Supplier<Errors> work) {
        if (!online) {
            return Errors.KAFKA_STORAGE_ERROR;
        }
        return leaderEpoch == followedEpoch ? work.get() : Errors.FENCED_LEADER_EPOCH;
    }

    private void add(Entry entry) {
        beginEpoch(entry.leaderEpoch(), entry.baseOffset());
        entries.put(entry.baseOffset(), entry);
        endOffset = entry.endOffset();
    }

    private void beginEpoch(int epoch, long offset) {
        if (epoch != leaderEpochAt(Long.MAX_VALUE)) {
            epochs.tailMap(offset).clear();
            epochs.values().removeIf(other -> other >= epoch);
            epochs.put(offset, epoch);
        }
    }

    private void cut(long offset) {
        Collection<Entry> doomed = entriesFrom(offset);
        endOffset = doomed.isEmpty()
                ? offset
                : Math.min(offset, doomed.iterator().next().baseOffset());
        doomed.clear();
        epochs.tailMap(endOffset).clear();
        highWatermark = Math.min(highWatermark, endOffset);
        checkpointedWatermark = Math.min(checkpointedWatermark, endOffset);
        flushedOffset = endOffset;
    }

    private void beginAt(long offset) {
        entries.clear();
        epochs.clear();
        startOffset = offset;
        endOffset = offset;
        highWatermark = offset;
        flush();
    }

    private void note(String event) {
        time.note(this + " " + event);
    }

    @Override
    public String toString() {
        return id.topicPartition() + " on " + brokerId + " (start " + startOffset + ", watermark " + highWatermark
                + ", end " + endOffset + ", last epoch " + leaderEpochAt(endOffset - 1) + ")";
    }

    @Override
    public AppendResult appendMarker(TxnMarker marker, int leaderEpoch, Blocking blocking) {
        throw new UnsupportedOperationException("No simulated producer has transactions");
    }

    @Override
    public long stableOffset() {
        return highWatermark();
    }

    @Override
    public List<ActiveProducer> producers() {
        return List.of();
    }
}
