package io.klamm.benchmarks.loops;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.klamm.benchmarks.load.Batches;
import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.core.quota.Pace;
import io.klamm.core.time.Clock;
import io.klamm.core.time.ManualClock;
import io.klamm.core.time.Scheduler;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.log.Log;
import io.klamm.log.batch.Batch;
import io.klamm.log.dirs.LogDirs;
import io.klamm.log.dirs.LogStore;
import io.klamm.log.disk.SystemDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.Uuid;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Appends an idempotent producer's batch to a partition's log: validation, producer state and the write to a real file.
 * The time includes the producer's own checksum, since each batch needs a new sequence number.
 */
@SuppressWarnings("NullAway.Init") // JMH calls open first.
public class AppendBenchmark extends HotLoop {
    private static final int IN_FLIGHT = 5;

    private Path folder;
    private LogDirs dirs;
    private LogStore store;
    private Log log;

    /** Each iteration has a new log, which bounds the disk that it takes. */
    @Setup(Level.Iteration)
    public void open() throws IOException {
        folder = Files.createTempDirectory("klamm-append-");
        LiveConfig config = new LiveConfig(BrokerConfig.of(Map.of("log.dirs", folder.toString())));
        Scheduler never = new ManualClock(0);
        dirs = new LogDirs(config, new SystemDisk(), Clock.SYSTEM, never, (message, cause) -> {
            throw new IllegalStateException(message, cause);
        });
        store = new LogStore(config, dirs, traffic -> Pace.UNLIMITED, Clock.SYSTEM, never);
        dirs.start();
        store.start();
        log = store.open(
                new TopicIdPartition(Uuid.randomUuid(), 0, "events"),
                config.current().topic(Map.of()));
        log.lead(0);
    }

    @Benchmark
    public AppendResult append(Produced produced) {
        ByteBuffer batch = produced.next();
        long offset = log.endOffset();
        Batches.stamp(batch, 0, batch.limit(), Produced.PRODUCER_ID, (short) 0, (int) offset);
        AppendResult result = log.append(batch, AppendOrigin.CLIENT, 0, Blocking.FORBIDDEN);
        if (result instanceof AppendResult.WouldBlock) {
            result = log.append(batch, AppendOrigin.CLIENT, 0, Blocking.ALLOWED);
        }
        checkState(
                result instanceof AppendResult.Stored stored && stored.baseOffset() == offset,
                "The append gave %s",
                result);
        log.advanceHighWatermark(log.endOffset());
        return result;
    }

    /** As many as an idempotent producer has in flight, with one write. The time is that of one batch. */
    @Benchmark
    @OperationsPerInvocation(IN_FLIGHT)
    public long appendTogether(Produced produced) {
        List<ByteBuffer> batches = new ArrayList<>(IN_FLIGHT);
        long end = log.endOffset();
        while (batches.size() < IN_FLIGHT) {
            ByteBuffer batch = produced.next();
            Batches.stamp(batch, 0, batch.limit(), Produced.PRODUCER_ID, (short) 0, (int) end);
            end += batch.getInt(Batch.RECORD_COUNT);
            batches.add(batch);
        }
        for (int i = log.appendRun(batches, AppendOrigin.CLIENT, 0).size(); i < IN_FLIGHT; i++) {
            log.append(batches.get(i), AppendOrigin.CLIENT, 0, Blocking.ALLOWED);
        }
        checkState(log.endOffset() == end, "Some batches were refused");
        log.advanceHighWatermark(end);
        return end;
    }

    @TearDown(Level.Iteration)
    public void remove() throws IOException {
        store.kill();
        dirs.stop();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
