package io.klamm.metadata.session;

import io.klamm.config.LiveConfig;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.kafka.common.Uuid;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.ZooKeeper;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes znodes. Every method blocks, and throws {@link StoreException} if ZooKeeper stays out of reach.
 *
 * <p>A lost reply leaves a write's outcome unknown, and its content cannot tell: another broker may have written the
 * same, or written over it. So each transaction also raises the version of a receipt, a znode that only this object
 * writes. Sent again, the transaction either happens for the first time or trips over its own receipt. That takes one
 * transaction at a time, which {@code writing} ensures; it also guards the receipt.
 */
public final class Store {
    /** Half of what ZooKeeper takes by default. It answers a larger request only by dropping the connection. */
    public static final int MAX_TRANSACTION_BYTES = 512 * 1024;

    /**
     * How far a series of steps got.
     *
     * @param committed how many steps, from the first, have happened; no other has
     * @param rejectedStep the index of the step that {@code rejection} is about, or -1 for a guard or no rejection
     */
    public record Progress(int committed, Optional<Rejection> rejection, int rejectedStep) {}

    private record Receipt(String path, long sessionId, int version) {}

    private final Session session;
    private final int window;
    private final ReentrantLock writing = new ReentrantLock(true);
    private @Nullable Receipt receipt;

    @Inject
    Store(Session session, LiveConfig config) {
        this.session = session;
        this.window = config.current().metadata().zookeeperMaxInFlightRequests();
    }

    public @Nullable Znode read(String path) {
        return read(List.of(path)).get(path);
    }

    /** Those of {@code paths} that exist. */
    public Map<String, Znode> read(Collection<String> paths) {
        return session.link().call(client -> new BulkReads(client, window).nodes(paths));
    }

    /** By their full paths. */
    public Map<String, Znode> children(String parent) {
        return new ZnodeReader(session.link(), window).children(parent);
    }

    /** Does all of {@code writes} once and returns nothing, or does none and says why. */
    public Optional<Rejection> commit(List<Write> writes) {
        if (Write.sizeBytes(writes) > MAX_TRANSACTION_BYTES) {
            Write last = writes.get(writes.size() - 1);
            return Optional.of(new Rejection(last, "TOO_LARGE", false));
        }
        try {
            writing.lockInterruptibly();
        } catch (InterruptedException e) {
            throw StoreException.interrupted(e);
        }
        try {
            Link link = session.link();
            link.awaitConnection();
            Receipt used = receipt != null && receipt.sessionId() == link.sessionId() ? receipt : newReceipt(link);
            // If the outcome stays unknown, so does the version, and the receipt is of no further use.
            receipt = null;
            Optional<Rejection> rejection = link.call(client -> attempt(client, link.acls(), used, writes));
            receipt = rejection.isPresent() ? used : new Receipt(used.path(), used.sessionId(), used.version() + 1);
            return rejection;
        } finally {
            writing.unlock();
        }
    }

    /**
     * Commits {@code steps} in order, in as few transactions as fit, and stops at the first that is rejected. No step is
     * split, and each transaction begins with {@code guards}.
     */
    public Progress commitInOrder(List<Write> guards, List<List<Write>> steps) {
        int committed = 0;
        while (committed < steps.size()) {
            List<Write> writes = new ArrayList<>(guards);
            Set<Write> checks = new HashSet<>();
            long sizeBytes = Write.sizeBytes(guards);
            int end = committed;
            for (; end < steps.size(); end++) {
                List<Write> step = steps.get(end).stream()
                        .filter(write -> write.kind() != Write.Kind.CHECK || checks.add(write))
                        .toList();
                sizeBytes += Write.sizeBytes(step);
                if (sizeBytes > MAX_TRANSACTION_BYTES && end > committed) {
                    break;
                }
                writes.addAll(step);
            }
            Optional<Rejection> rejection = commit(writes);
            if (rejection.isPresent()) {
                return new Progress(
                        committed, rejection, indexOf(rejection.get().write(), steps, committed, end));
            }
            committed = end;
        }
        return new Progress(committed, Optional.empty(), -1);
    }

    private static int indexOf(Write write, List<List<Write>> steps, int from, int to) {
        for (int index = from; index < to; index++) {
            if (steps.get(index).contains(write)) {
                return index;
            }
        }
        return -1;
    }

    private static Receipt newReceipt(Link link) {
        return link.call(client -> {
            // A fresh name for each attempt: one whose reply was lost goes with its session.
            String path = Znodes.RECEIPTS + "/" + Uuid.randomUuid();
            client.multi(List.of(Write.createEphemeral(path, null).toOp(link.acls())));
            return new Receipt(path, client.getSessionId(), 0);
        });
    }

    private static Optional<Rejection> attempt(ZooKeeper client, ZnodeAcls acls, Receipt receipt, List<Write> writes)
            throws KeeperException, InterruptedException {
        List<Op> ops = new ArrayList<>(writes.size() + 1);
        ops.add(Write.set(receipt.path(), null, receipt.version()).toOp(acls));
        writes.forEach(write -> ops.add(write.toOp(acls)));
        try {
            client.multi(ops);
            return Optional.empty();
        } catch (KeeperException e) {
            int failed = firstFailure(e.getResults());
            if (failed == 0 && e.code() == Code.BADVERSION) {
                return Optional.empty();
            }
            if (failed == 0 && e.code() == Code.NONODE) {
                throw new StoreException("The ZooKeeper session ended before a write was answered", e);
            }
            if (failed <= 0) {
                throw e;
            }
            boolean conflict = Set.of(Code.BADVERSION, Code.NODEEXISTS, Code.NONODE, Code.NOTEMPTY)
                    .contains(e.code());
            return Optional.of(new Rejection(writes.get(failed - 1), e.code().name(), conflict));
        }
    }

    /** -1 if the transaction was not answered at all. */
    private static int firstFailure(@Nullable List<OpResult> results) {
        for (int index = 0; results != null && index < results.size(); index++) {
            if (results.get(index) instanceof OpResult.ErrorResult error && error.getErr() != Code.OK.intValue()) {
                return index;
            }
        }
        return -1;
    }
}
