package io.klamm.log.dirs;

import io.klamm.config.TopicConfig;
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
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Stands in for a log that cannot be had. If it only lacked room, it passes everything on once that log is made. */
final class AbsentLog implements Log {
    private static final Errors ERROR = Errors.KAFKA_STORAGE_ERROR;
    private static final AppendResult REFUSED = new AppendResult.Refused(ERROR, ERROR.message(), List.of());

    private final TopicIdPartition id;
    private final String dir;
    private volatile @Nullable Log real;

    /** Its monitor guards these, and the arrival of the real log. */
    private TopicConfig config;

    private Consumer<Log> role = Log::resign;
    private long tombstonesKeptFrom;

    AbsentLog(TopicIdPartition id, TopicConfig config, String dir) {
        this.id = id;
        this.config = config;
        this.dir = dir;
    }

    TopicIdPartition id() {
        return id;
    }

    synchronized void become(Log made) {
        made.reconfigure(config);
        made.keepTombstonesFrom(tombstonesKeptFrom);
        role.accept(made);
        real = made;
    }

    @Override
    public TopicConfig config() {
        Log log = real;
        if (log != null) {
            return log.config();
        }
        synchronized (this) {
            return config;
        }
    }

    @Override
    public synchronized void reconfigure(TopicConfig changed) {
        config = changed;
        tell(log -> log.reconfigure(changed));
    }

    @Override
    public void lead(int epoch) {
        take(log -> log.lead(epoch));
    }

    @Override
    public void follow(int epoch) {
        take(log -> log.follow(epoch));
    }

    @Override
    public void resign() {
        take(Log::resign);
    }

    private synchronized void take(Consumer<Log> next) {
        role = next;
        tell(next);
    }

    @Override
    public Errors copy(ByteBuffer batches, long highWatermark, int epoch) {
        return ask(log -> log.copy(batches, highWatermark, epoch), ERROR);
    }

    @Override
    public Errors truncateTo(long offset, int epoch) {
        return ask(log -> log.truncateTo(offset, epoch), ERROR);
    }

    @Override
    public Errors restartAt(long offset, int epoch) {
        return ask(log -> log.restartAt(offset, epoch), ERROR);
    }

    @Override
    public AppendResult append(ByteBuffer records, AppendOrigin origin, int epoch, Blocking blocking) {
        return ask(log -> log.append(records, origin, epoch, blocking), REFUSED);
    }

    @Override
    public List<AppendResult.Stored> appendRun(List<ByteBuffer> batches, AppendOrigin origin, int epoch) {
        return ask(log -> log.appendRun(batches, origin, epoch), List.of());
    }

    @Override
    public AppendResult appendMarker(TxnMarker marker, int epoch, Blocking blocking) {
        return ask(log -> log.appendMarker(marker, epoch, blocking), REFUSED);
    }

    @Override
    public ReadResult read(Reach reach, long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking) {
        return ask(log -> log.read(reach, offset, maxBytes, wholeFirstBatch, blocking), new ReadResult.Failed(ERROR));
    }

    @Override
    public FoundOffset firstAtOrAfter(long timestamp) {
        return ask(log -> log.firstAtOrAfter(timestamp), FoundOffset.none(ERROR));
    }

    @Override
    public FoundOffset largestTimestamp() {
        return ask(Log::largestTimestamp, FoundOffset.none(ERROR));
    }

    @Override
    public int leaderEpochAt(long offset) {
        return ask(log -> log.leaderEpochAt(offset), -1);
    }

    @Override
    public EpochEnd endOfEpoch(int epoch) {
        return ask(log -> log.endOfEpoch(epoch), EpochEnd.UNKNOWN);
    }

    @Override
    public long startOffset() {
        return ask(Log::startOffset, 0L);
    }

    @Override
    public long endOffset() {
        return ask(Log::endOffset, 0L);
    }

    @Override
    public long highWatermark() {
        return ask(Log::highWatermark, 0L);
    }

    @Override
    public long stableOffset() {
        return ask(Log::stableOffset, 0L);
    }

    @Override
    public List<ActiveProducer> producers() {
        return ask(Log::producers, List.of());
    }

    @Override
    public void advanceHighWatermark(long offset) {
        tell(log -> log.advanceHighWatermark(offset));
    }

    @Override
    public Errors advanceStartOffset(long offset) {
        return ask(log -> log.advanceStartOffset(offset), ERROR);
    }

    @Override
    public long compactedUpTo() {
        return ask(Log::compactedUpTo, 0L);
    }

    @Override
    public synchronized void keepTombstonesFrom(long offset) {
        tombstonesKeptFrom = offset;
        tell(log -> log.keepTombstonesFrom(offset));
    }

    @Override
    public String dir() {
        return ask(Log::dir, dir);
    }

    @Override
    public boolean isOnline() {
        return ask(Log::isOnline, false);
    }

    private <T> T ask(Function<Log, T> question, T otherwise) {
        Log log = real;
        return log == null ? otherwise : question.apply(log);
    }

    private void tell(Consumer<Log> order) {
        Log log = real;
        if (log != null) {
            order.accept(log);
        }
    }
}
