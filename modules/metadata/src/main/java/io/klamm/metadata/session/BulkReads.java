package io.klamm.metadata.session;

import com.google.common.collect.Iterables;
import io.klamm.metadata.znode.Znode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * Reads many znodes in batches, {@code window} of them in flight. The replies pass through ZooKeeper's event thread, so
 * when a method returns, the watches have been told of every change that it shows.
 */
record BulkReads(ZooKeeper client, int window) {
    static final int BATCH_SIZE = 100;

    private record Reply(int code, @Nullable List<OpResult> results) {}

    private record Batch(List<String> paths, CompletableFuture<Reply> reply) {}

    /** Those of {@code paths} that exist. */
    Map<String, Znode> nodes(Collection<String> paths) throws KeeperException {
        Map<String, Znode> nodes = new HashMap<>();
        read(paths, Op::getData, (path, result) -> nodes.put(path, toZnode((OpResult.GetDataResult) result)));
        return nodes;
    }

    List<String> childPaths(Collection<String> parents) throws KeeperException {
        List<String> paths = new ArrayList<>();
        read(parents, Op::getChildren, (parent, result) -> {
            for (String child : ((OpResult.GetChildrenResult) result).getChildren()) {
                paths.add(parent + "/" + child);
            }
        });
        return paths;
    }

    /** {@code roots} and all below them, level by level. */
    Map<String, Znode> trees(Collection<String> roots) throws KeeperException {
        Map<String, Znode> all = new HashMap<>();
        for (Collection<String> level = roots; !level.isEmpty(); ) {
            Map<String, Znode> nodes = nodes(level);
            all.putAll(nodes);
            nodes.values().removeIf(node -> node.childCount() == 0);
            level = childPaths(nodes.keySet());
        }
        return all;
    }

    private void read(Collection<String> paths, Function<String, Op> toOp, BiConsumer<String, OpResult> found)
            throws KeeperException {
        Deque<Batch> inFlight = new ArrayDeque<>();
        for (List<String> batch : Iterables.partition(paths, Math.max(1, Math.min(BATCH_SIZE, paths.size())))) {
            if (inFlight.size() == window) {
                collect(inFlight.remove(), found);
            }
            CompletableFuture<Reply> reply = new CompletableFuture<>();
            client.multi(
                    batch.stream().map(toOp).toList(),
                    (code, path, context, results) -> reply.complete(new Reply(code, results)),
                    null);
            inFlight.add(new Batch(batch, reply));
        }
        while (!inFlight.isEmpty()) {
            collect(inFlight.remove(), found);
        }
    }

    private static void collect(Batch batch, BiConsumer<String, OpResult> found) throws KeeperException {
        // The client answers every call, if only with a lost connection.
        Reply reply = batch.reply().join();
        List<OpResult> results = reply.results();
        if (results == null) {
            throw KeeperException.create(Code.get(reply.code()));
        }
        for (int index = 0; index < results.size(); index++) {
            String path = batch.paths().get(index);
            if (!(results.get(index) instanceof OpResult.ErrorResult error)) {
                found.accept(path, results.get(index));
            } else if (error.getErr() != Code.NONODE.intValue()) {
                throw KeeperException.create(Code.get(error.getErr()), path);
            }
        }
    }

    private static Znode toZnode(OpResult.GetDataResult result) {
        Stat stat = result.getStat();
        byte[] data = result.getData();
        return new Znode(
                data == null ? null : new String(data, StandardCharsets.UTF_8),
                stat.getVersion(),
                stat.getCzxid(),
                stat.getMzxid(),
                stat.getCtime(),
                stat.getEphemeralOwner(),
                stat.getNumChildren());
    }
}
