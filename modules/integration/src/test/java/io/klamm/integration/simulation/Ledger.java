package io.klamm.integration.simulation;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** What the cluster has promised, by partition index. It fails the run as soon as a promise is broken. */
final class Ledger {
    /** {@code epoch} is that of the leader which committed it. */
    private record Commit(Entry entry, int epoch) {}

    private static final class Promises {
        final NavigableMap<Long, Commit> commits = new TreeMap<>();
        long deletedUpTo;
        long watermark;
    }

    private final Timeline time;
    private final boolean binding;
    private final Map<Integer, Promises> partitions = new HashMap<>();

    /** It is not {@code binding} where unclean elections and unlimited losses are allowed. */
    Ledger(Timeline time, boolean binding) {
        this.time = time;
        this.binding = binding;
    }

    /** A replica's high watermark has passed {@code entry}. */
    void committed(MemoryLog log, Entry entry, int epoch) {
        NavigableMap<Long, Commit> commits = of(log.id.partition()).commits;
        Map.Entry<Long, Commit> known = commits.lowerEntry(entry.endOffset());
        if (known == null || known.getValue().entry().endOffset() <= entry.baseOffset()) {
            commits.put(entry.baseOffset(), new Commit(entry, epoch));
        } else if (!known.getValue().entry().equals(entry)) {
            broken("Replicas disagree: " + log + " commits " + entry + " in place of " + known.getValue());
        }
    }

    void acknowledged(int partition, long baseOffset, int id) {
        time.count(Reached.ACKNOWLEDGEMENT);
        Commit commit = of(partition).commits.get(baseOffset);
        if (commit == null || commit.entry().id() != id) {
            broken("Batch " + id + " is acknowledged at " + baseOffset + " of partition " + partition + ", which has "
                    + commit);
        } else {
            of(partition).watermark =
                    Math.max(of(partition).watermark, commit.entry().endOffset());
        }
    }

    boolean hasCommits(int partition) {
        return !of(partition).commits.isEmpty();
    }

    void deletionAsked(int partition, long offset) {
        of(partition).deletedUpTo = Math.max(of(partition).deletedUpTo, offset);
    }

    /** A deposed leader may show an old watermark, but binds its successors all the same. */
    void shown(int partition, long watermark, boolean byCurrentLeader) {
        time.count(Reached.WATERMARK_SHOWN);
        Promises promises = of(partition);
        if (byCurrentLeader && watermark < promises.watermark) {
            broken("The watermark of partition " + partition + " falls from " + promises.watermark + " to "
                    + watermark);
        }
        promises.watermark = Math.max(promises.watermark, watermark);
    }

    /** Checks that {@code log} has all that was committed before {@code epoch}, and that nobody asked to have deleted. */
    void requireComplete(MemoryLog log, int epoch) {
        Promises promises = of(log.id.partition());
        Set<Entry> held = new HashSet<>(log.entriesFrom(log.startOffset()));
        for (Commit commit : promises.commits.values()) {
            if (commit.epoch() < epoch
                    && commit.entry().endOffset() > promises.deletedUpTo
                    && !held.contains(commit.entry())) {
                broken("A replica that leads or is in sync lacks a committed record: " + log + " lacks " + commit);
            }
        }
    }

    private Promises of(int partition) {
        return partitions.computeIfAbsent(partition, index -> new Promises());
    }

    private void broken(String promise) {
        if (binding) {
            time.fail(promise);
        }
    }
}
