package io.klamm.log.dirs;

import io.klamm.config.TopicConfig;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.log.FoundOffset;
import io.klamm.log.Log;
import io.klamm.log.ReadResult;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Stands in for a log that cannot be had. If it only lacked room, it passes everything on once that log is made. */
final class AbsentLog implements Log {
    private static final Errors ERROR = Errors.KAFKA_STORAGE_ERROR;

    private final TopicIdPartition id;
    private final String dir;
    private volatile @Nullable Log real;

    /** Its monitor guards these, and the arrival of the real log. */
    private TopicConfig config;

    private OptionalInt leaderEpoch = OptionalInt.empty();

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
        leaderEpoch.ifPresent(made::lead);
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
    public synchronized void lead(int epoch) {
        leaderEpoch = OptionalInt.of(epoch);
        tell(log -> log.lead(epoch));
    }

    @Override
    public synchronized void resign() {
        leaderEpoch = OptionalInt.empty();
        tell(Log::resign);
    }

    @Override
    public Errors truncateTo(long offset) {
        return ask(log -> log.truncateTo(offset), ERROR);
    }

    @Override
    public AppendResult append(ByteBuffer records, AppendOrigin origin, int epoch, Blocking blocking) {
        return ask(
                log -> log.append(records, origin, epoch, blocking),
                new AppendResult.Refused(ERROR, ERROR.message(), List.of()));
    }

    @Override
    public ReadResult read(long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking) {
        return ask(log -> log.read(offset, maxBytes, wholeFirstBatch, blocking), new ReadResult.Failed(ERROR));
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
    public void advanceHighWatermark(long offset) {
        tell(log -> log.advanceHighWatermark(offset));
    }

    @Override
    public Errors advanceStartOffset(long offset) {
        return ask(log -> log.advanceStartOffset(offset), ERROR);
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
