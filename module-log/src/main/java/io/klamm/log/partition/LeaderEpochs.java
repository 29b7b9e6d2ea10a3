package io.klamm.log.partition;

import com.google.common.collect.Lists;
import io.klamm.log.EpochEnd;
import io.klamm.log.disk.CheckpointFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The offset at which each leader epoch of a log began, oldest first. */
record LeaderEpochs(List<Start> starts) {
    static final String FILE = "leader-epoch-checkpoint";
    static final LeaderEpochs NONE = new LeaderEpochs(List.of());

    record Start(int epoch, long offset) {}

    /** Nothing if the file is missing or garbled. */
    static Optional<LeaderEpochs> read(Path folder) throws IOException {
        return CheckpointFile.read(
                        folder.resolve(FILE),
                        2,
                        words -> new Start(Integer.parseInt(words.get(0)), Long.parseLong(words.get(1))))
                .filter(LeaderEpochs::rise)
                .map(LeaderEpochs::new);
    }

    ByteBuffer format() {
        return CheckpointFile.format(starts.stream()
                .map(start -> start.epoch() + " " + start.offset())
                .toList());
    }

    /** The epoch that {@code offset} belongs to, or -1. */
    int at(long offset) {
        for (int i = starts.size() - 1; i >= 0; i--) {
            if (starts.get(i).offset() <= offset) {
                return starts.get(i).epoch();
            }
        }
        return -1;
    }

    EpochEnd endOf(int epoch, long logEndOffset) {
        if (epoch < 0
                || starts.isEmpty()
                || epoch > starts.get(starts.size() - 1).epoch()) {
            return EpochEnd.UNKNOWN;
        }
        long endOffset = logEndOffset;
        for (Start start : Lists.reverse(starts)) {
            if (start.epoch() <= epoch) {
                return new EpochEnd(start.epoch(), endOffset);
            }
            endOffset = start.offset();
        }
        return new EpochEnd(epoch, endOffset);
    }

    /** With {@code epoch} in force from {@code offset} on. An epoch that wrote nothing gives way to it. */
    LeaderEpochs begin(int epoch, long offset) {
        if (epoch < 0 || (!starts.isEmpty() && starts.get(starts.size() - 1).epoch() == epoch)) {
            return this;
        }
        return new LeaderEpochs(Stream.concat(
                        starts.stream().filter(start -> start.epoch() < epoch && start.offset() < offset),
                        Stream.of(new Start(epoch, offset)))
                .toList());
    }

    /** Without the epochs that began at or after {@code offset}. */
    LeaderEpochs below(long offset) {
        return new LeaderEpochs(
                starts.stream().filter(start -> start.offset() < offset).toList());
    }

    /** For a log that now starts at {@code offset}. */
    LeaderEpochs from(long offset) {
        int epoch = at(offset);
        Stream<Start> first = epoch < 0 ? Stream.empty() : Stream.of(new Start(epoch, offset));
        return new LeaderEpochs(Stream.concat(first, starts.stream().filter(start -> start.offset() > offset))
                .toList());
    }

    private static boolean rise(List<Start> starts) {
        return IntStream.range(1, starts.size())
                .allMatch(i -> starts.get(i - 1).epoch() < starts.get(i).epoch()
                        && starts.get(i - 1).offset() <= starts.get(i).offset());
    }
}
