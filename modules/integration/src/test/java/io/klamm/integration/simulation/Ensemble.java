package io.klamm.integration.simulation;

import com.google.common.collect.Lists;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** ZooKeeper in memory: versioned znodes, atomic transactions, sessions and their ephemeral nodes. */
final class Ensemble {
    /** Hears of each change, once its whole transaction has happened. */
    interface Watcher {
        void changed(String path, @Nullable Znode before, @Nullable Znode after);
    }

    /** A session that never ends, for what an operator writes. */
    static final long OPERATOR = 1;

    private final NavigableMap<String, Znode> nodes = new TreeMap<>();
    private final Set<Long> sessions = new HashSet<>(Set.of(OPERATOR));
    private final List<Watcher> watchers = new ArrayList<>();
    private long zxid;
    private long lastSession = OPERATOR;

    Ensemble() {
        commit(OPERATOR, Lists.transform(Znodes.SKELETON, path -> Write.create(path, null)));
        commit(OPERATOR, List.of(Write.create(Znodes.CONTROLLER_EPOCH, "0")));
    }

    @Nullable
    Znode read(String path) {
        return nodes.get(path);
    }

    Set<String> paths() {
        return nodes.keySet();
    }

    void watch(Watcher watcher) {
        watchers.add(watcher);
    }

    void unwatch(Watcher watcher) {
        watchers.remove(watcher);
    }

    long openSession() {
        sessions.add(++lastSession);
        return lastSession;
    }

    boolean isOpen(long session) {
        return sessions.contains(session);
    }

    void endSession(long session) {
        if (sessions.remove(session)) {
            commit(
                    OPERATOR,
                    nodes.entrySet().stream()
                            .filter(node -> node.getValue().owner() == session)
                            .map(node -> Write.delete(node.getKey()))
                            .toList());
        }
    }

    /** False if nothing of it happened. */
    boolean commit(long session, List<Write> writes) {
        zxid++;
        Map<String, Optional<Znode>> before = new LinkedHashMap<>();
        for (Write write : writes) {
            Znode node = nodes.get(write.path());
            if (!isOpen(session) || !allows(write, node)) {
                before.forEach((path, old) -> nodes.compute(path, (same, changed) -> old.orElse(null)));
                return false;
            }
            if (write.kind() != Write.Kind.CHECK) {
                before.putIfAbsent(write.path(), Optional.ofNullable(node));
                nodes.compute(write.path(), (path, old) -> written(write, old, session));
            }
        }
        before.forEach(
                (path, old) -> watchers.forEach(watcher -> watcher.changed(path, old.orElse(null), nodes.get(path))));
        return true;
    }

    private boolean allows(Write write, @Nullable Znode node) {
        String path = write.path();
        boolean matches = node != null && (write.version() == Write.ANY_VERSION || write.version() == node.version());
        return switch (write.kind()) {
            case CHECK, SET -> matches;
            case DELETE -> matches && nodes.subMap(path + "/", path + "0").isEmpty();
            case CREATE, CREATE_EPHEMERAL ->
                node == null
                        && (path.lastIndexOf('/') == 0 || nodes.containsKey(path.substring(0, path.lastIndexOf('/'))));
            case CREATE_SEQUENTIAL -> throw new IllegalArgumentException("No plan makes a sequential node: " + write);
        };
    }

    private @Nullable Znode written(Write write, @Nullable Znode old, long session) {
        if (old == null) {
            return new Znode(
                    write.text(), 0, zxid, zxid, 0, write.kind() == Write.Kind.CREATE_EPHEMERAL ? session : 0, 0);
        }
        return write.kind() == Write.Kind.DELETE
                ? null
                : new Znode(write.text(), old.version() + 1, old.createdZxid(), zxid, 0, old.owner(), 0);
    }
}
