package io.klamm.coordinator.shard;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.klamm.coordinator.machine.StateMachine;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The records of the transactions that have no marker yet. Of two records with one key the later in the log counts, as it
 * does for compaction, whichever is committed first. Loading and serving both apply the log through it. The shard's
 * thread owns it.
 */
final class OpenTransactions<R> {
    private record Staged<R>(long offset, R record) {}

    private final StateMachine<R> state;
    private final Map<Long, Map<ByteBuffer, Staged<R>>> byProducer = new HashMap<>();

    /** The producers that have staged each key. */
    private final SetMultimap<ByteBuffer, Long> byKey = HashMultimap.create();

    OpenTransactions(StateMachine<R> state) {
        this.state = state;
    }

    /** A record outside any transaction. */
    void apply(ByteBuffer key, long offset, R record) {
        if (!byKey.isEmpty()) {
            supersede(key, offset);
        }
        state.replay(record);
    }

    void stage(long producerId, ByteBuffer key, long offset, R record) {
        // The key is a view, which would pin the whole buffer that it was read into.
        ByteBuffer copy =
                ByteBuffer.allocate(key.remaining()).put(key.duplicate()).flip();
        Staged<R> replaced = byProducer
                .computeIfAbsent(producerId, id -> new LinkedHashMap<>())
                .put(copy, new Staged<>(offset, record));
        byKey.put(copy, producerId);
        state.staged(record);
        if (replaced != null) {
            state.unstaged(replaced.record());
        }
    }

    /** Returns the transaction's records, which are replayed if it commits. */
    List<R> end(long producerId, boolean commit) {
        Map<ByteBuffer, Staged<R>> staged = requireNonNullElse(byProducer.remove(producerId), Map.of());
        staged.forEach((key, entry) -> {
            byKey.remove(key, producerId);
            if (commit) {
                apply(key, entry.offset(), entry.record());
            }
            state.unstaged(entry.record());
        });
        return staged.values().stream().map(Staged::record).toList();
    }

    private void supersede(ByteBuffer key, long offset) {
        for (long producerId : List.copyOf(byKey.get(key))) {
            Map<ByteBuffer, Staged<R>> staged = requireNonNull(byProducer.get(producerId));
            Staged<R> earlier = requireNonNull(staged.get(key));
            if (earlier.offset() < offset) {
                staged.remove(key);
                byKey.remove(key, producerId);
                state.unstaged(earlier.record());
            }
        }
    }
}
