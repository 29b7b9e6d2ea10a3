package io.klamm.coordinator.shard;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Records that wait for their transaction's marker while a log is loaded. Of two records with one key the later in the
 * log wins, whichever was committed first, since that is the one that compaction keeps. The shard's thread owns it.
 */
final class OpenTransactions<R> {
    private record Staged<R>(long offset, R record) {}

    private final Map<Long, Map<ByteBuffer, Staged<R>>> byProducer = new HashMap<>();

    void stage(long producerId, ByteBuffer key, long offset, R record) {
        // The key is a view, which would pin the whole buffer that it was read into.
        ByteBuffer copy =
                ByteBuffer.allocate(key.remaining()).put(key.duplicate()).flip();
        byProducer.computeIfAbsent(producerId, id -> new LinkedHashMap<>()).put(copy, new Staged<>(offset, record));
    }

    /** Forgets what is staged for {@code key} before {@code offset}. */
    void supersede(ByteBuffer key, long offset) {
        for (Map<ByteBuffer, Staged<R>> staged : byProducer.values()) {
            staged.computeIfPresent(key, (same, earlier) -> earlier.offset() < offset ? null : earlier);
        }
    }

    /** The producer's records that now count. */
    List<R> commit(long producerId) {
        List<R> committed = new ArrayList<>();
        Map<ByteBuffer, Staged<R>> staged = byProducer.remove(producerId);
        if (staged != null) {
            staged.forEach((key, entry) -> {
                supersede(key, entry.offset());
                committed.add(entry.record());
            });
        }
        return committed;
    }

    void abort(long producerId) {
        byProducer.remove(producerId);
    }
}
