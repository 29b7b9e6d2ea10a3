package io.klamm.log.partition;

import io.klamm.config.TopicConfig;
import io.klamm.core.time.Clock;
import io.klamm.log.disk.DamagedDataException;
import io.klamm.log.disk.PageCache;
import io.klamm.log.producer.ProducerBudget;
import io.klamm.log.producer.Producers;
import io.klamm.log.segment.Segment;
import io.klamm.log.segment.SegmentName;
import io.klamm.log.segment.Segments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a log of a folder. Any thread may call it. */
public final class LogLoader {
    private static final Logger LOG = LoggerFactory.getLogger(LogLoader.class);

    private final Clock clock;
    private final ProducerBudget producerBudget;
    private final Agenda agenda;
    private final PageCache pageCache = PageCache.ofThisMachine();

    public LogLoader(Clock clock, ProducerBudget producerBudget, Agenda agenda) {
        this.agenda = agenda;
        this.clock = clock;
        this.producerBudget = producerBudget;
    }

    public PartitionLog create(Home home, TopicIdPartition id, TopicConfig config) throws IOException {
        Path folder = home.path().resolve(id.topicPartition().toString());
        home.disk().createFolder(folder);
        try {
            Segment first = Segment.create(
                    home.disk(), SegmentName.of(folder, 0), config.preallocate() ? config.segmentBytes() : 0);
            PartitionLog log = new PartitionLog(
                    state(home, id.topicPartition(), config, List.of(first)), Optional.empty(), agenda);
            log.claim(id.topicId(), config);
            return log;
        } catch (IOException e) {
            home.disk().deleteFolder(folder);
            throw e;
        }
    }

    /**
     * Recovers the folder from whatever the last stop left.
     *
     * @param config stands in for the topic's own settings until the log is claimed
     * @throws DamagedDataException if flushed data is damaged
     */
    public PartitionLog load(Home home, TopicPartition partition, Marks marks, TopicConfig config) throws IOException {
        Path folder = home.path().resolve(partition.toString());
        Set<Path> files = Set.copyOf(FolderRepair.run(home.disk(), folder));
        List<Segment> segments = new ArrayList<>();
        for (long baseOffset : SegmentName.offsetsOf(files, SegmentName.LOG)) {
            segments.add(Segment.existing(home.disk(), SegmentName.of(folder, baseOffset)));
        }
        if (segments.isEmpty()) {
            segments.add(Segment.create(home.disk(), SegmentName.of(folder, marks.startOffset()), 0));
        }
        LogState log = state(home, partition, config, segments);
        try {
            recover(log, marks, files);
            PartitionLog loaded = new PartitionLog(log, TopicIdFile.read(folder), agenda);
            loaded.changed();
            return loaded;
        } catch (IOException e) {
            log.producers.clear();
            throw e;
        } finally {
            log.segments.all().forEach(segment -> segment.file().closeIfUnused());
        }
    }

    private static void recover(LogState log, Marks marks, Set<Path> files) throws IOException {
        log.endOffset = new TailRecovery(log, marks).run();
        if (marks.startOffset() > log.endOffset) {
            restartAt(log, marks.startOffset());
        }
        log.startOffset = Math.max(marks.startOffset(), log.segments.first().baseOffset());
        log.recoveryPoint = within(0, marks.recoveryPoint(), log.endOffset);
        log.highWatermark.set(within(log.startOffset, marks.highWatermark(), log.endOffset));
        log.cleanedUpTo = marks.cleanedUpTo() > log.endOffset ? 0 : marks.cleanedUpTo();
        for (Segment segment : log.segments.sealed()) {
            if (!files.contains(segment.name().file(SegmentName.OFFSET_INDEX))
                    || !files.contains(segment.name().file(SegmentName.TIME_INDEX))) {
                reindex(log, segment);
            }
        }
        new Replay(log).run();
        // The process that wrote these may have ended before it flushed them.
        Stream.of(TopicIdFile.FILE, LeaderEpochs.FILE)
                .map(log.folder()::resolve)
                .filter(files::contains)
                .forEach(log.unsyncedFiles::add);
    }

    /** Records were deleted up to {@code offset}, and then a power loss took some that lay below it. */
    private static void restartAt(LogState log, long offset) throws IOException {
        LOG.warn("{} ends at offset {}, below its start, and goes on at {}", log.partition, log.endOffset, offset);
        Segments hidden = log.segments;
        log.segments = new Segments(List.of(Segment.create(log.disk(), SegmentName.of(log.folder(), offset), 0)));
        log.endOffset = offset;
        for (Segment segment : hidden.all()) {
            log.discard(segment);
        }
        log.disk().syncFolder(log.folder());
    }

    private static void reindex(LogState log, Segment segment) throws IOException {
        try {
            segment.reindex(log.config.indexIntervalBytes());
        } catch (DamagedDataException e) {
            log.home.health().report(e);
        }
        segment.file().closeIfUnused();
    }

    private LogState state(Home home, TopicPartition partition, TopicConfig config, List<Segment> segments) {
        return new LogState(
                partition, home, config, clock, pageCache, new Producers(producerBudget), new Segments(segments));
    }

    private static long within(long lowest, long value, long highest) {
        return Math.max(lowest, Math.min(value, highest));
    }
}
