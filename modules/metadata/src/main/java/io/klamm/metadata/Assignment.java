package io.klamm.metadata;

import java.util.List;

/**
 * The brokers of one partition.
 *
 * @param replicas all of them, the preferred leader first
 * @param adding those that a reassignment brings in
 * @param removing those that go when it ends
 */
public record Assignment(List<Integer> replicas, List<Integer> adding, List<Integer> removing) {
    public Assignment {
        replicas = List.copyOf(replicas);
        adding = List.copyOf(adding);
        removing = List.copyOf(removing);
    }

    public static Assignment of(List<Integer> replicas) {
        return new Assignment(replicas, List.of(), List.of());
    }

    public boolean isMoving() {
        return !adding.isEmpty() || !removing.isEmpty();
    }

    /** The replicas from before the reassignment. */
    public List<Integer> origin() {
        return replicas.stream().filter(id -> !adding.contains(id)).toList();
    }

    /** The replicas after the reassignment. */
    public List<Integer> target() {
        return replicas.stream().filter(id -> !removing.contains(id)).toList();
    }

    /** {@code min.insync.replicas}, capped at the replicas that the partition had before any move. */
    public int minIsr(int configured) {
        return Math.max(1, Math.min(configured, replicas.size() - adding.size()));
    }
}
