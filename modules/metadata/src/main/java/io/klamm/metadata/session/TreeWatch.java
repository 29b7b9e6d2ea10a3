package io.klamm.metadata.session;

import io.klamm.core.lifecycle.BootException;
import io.klamm.core.text.UserText;
import io.klamm.metadata.znode.Znode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.AddWatchMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.jspecify.annotations.Nullable;

/**
 * Follows some trees of znodes. One thread calls {@link #poll}; the monitor guards what ZooKeeper's event thread tells
 * it. ZooKeeper does not replay the events that a broken connection missed, so each connect means reading all again.
 */
public final class TreeWatch {
    /**
     * What differs from the polls before.
     *
     * @param overtaken the paths that changed while the others were read, and that the next poll will bring. One that
     *     is also in {@code changed} or {@code removed} may be newer there than the rest.
     */
    public record Changes(Map<String, Znode> changed, Set<String> removed, Set<String> overtaken) {}

    private final Link link;
    private final List<String> roots;
    private final int window;
    private final Runnable onNews;
    private final Watcher watcher = this::onEvent;
    private final Map<String, Long> reportedZxids = new HashMap<>();
    private Set<String> dirty = new HashSet<>();
    private boolean mustReadAll = true;

    private TreeWatch(Link link, List<String> roots, int window, Runnable onNews) {
        this.link = link;
        this.roots = roots;
        this.window = window;
        this.onNews = onNews;
    }

    /** {@code onNews}, which must not block, runs whenever a poll is due. */
    public static TreeWatch over(Link link, List<String> roots, int window, Runnable onNews) {
        TreeWatch watch = new TreeWatch(link, roots, window, onNews);
        link.onConnect(() -> {
            watch.forgetEvents();
            onNews.run();
        });
        return watch;
    }

    private void onEvent(WatchedEvent event) {
        if (event.getType() != Watcher.Event.EventType.None) {
            synchronized (this) {
                dirty.add(event.getPath());
            }
            onNews.run();
        }
    }

    private synchronized void forgetEvents() {
        mustReadAll = true;
    }

    /**
     * Null if the connection is down, or was made anew on the way; its return is news.
     *
     * @param catchUp whether to include all that the ensemble had committed before this call
     * @throws StoreException if a read fails, after which the next poll reads all again
     * @throws BootException if a znode may not be read, because ZooKeeper would keep its events from us in silence
     */
    public @Nullable Changes poll(boolean catchUp) {
        ZooKeeper client = link.connectedClient();
        if (client == null) {
            return null;
        }
        try {
            return read(client, catchUp);
        } catch (KeeperException.NoAuthException e) {
            throw new BootException(
                    "ZooKeeper's ACLs do not let this broker read " + UserText.quote(e.getPath()) + ".", e);
        } catch (KeeperException.UnimplementedException e) {
            throw new BootException("ZooKeeper has no recursive watches: it must be version 3.6 or later.", e);
        } catch (KeeperException e) {
            forgetEvents();
            throw new StoreException("The cluster's state was not read: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            forgetEvents();
            throw StoreException.interrupted(e);
        }
    }

    private @Nullable Changes read(ZooKeeper client, boolean catchUp) throws KeeperException, InterruptedException {
        boolean all;
        synchronized (this) {
            all = mustReadAll;
            mustReadAll = false;
        }
        if (all) {
            for (String root : roots) {
                client.addWatch(root, watcher, AddWatchMode.PERSISTENT_RECURSIVE);
            }
        }
        if (all || catchUp) {
            sync(client);
        }
        Set<String> paths;
        synchronized (this) {
            paths = dirty;
            dirty = new HashSet<>();
        }
        BulkReads reads = new BulkReads(client, window);
        Map<String, Znode> found = all ? reads.trees(roots) : reads.nodes(paths);
        Set<String> overtaken;
        synchronized (this) {
            if (mustReadAll) {
                return null;
            }
            overtaken = Set.copyOf(dirty);
        }
        return compare(all ? Set.copyOf(reportedZxids.keySet()) : paths, found, overtaken);
    }

    /** Its reply follows, on the event thread, the events of everything committed before it. */
    private static void sync(ZooKeeper client) throws KeeperException {
        CompletableFuture<Integer> reply = new CompletableFuture<>();
        client.sync("/", (code, path, context) -> reply.complete(code), null);
        KeeperException.Code code = KeeperException.Code.get(reply.join());
        if (code != KeeperException.Code.OK) {
            throw KeeperException.create(code);
        }
    }

    private Changes compare(Set<String> sought, Map<String, Znode> found, Set<String> overtaken) {
        Set<String> removed = new HashSet<>();
        for (String path : sought) {
            if (!found.containsKey(path) && reportedZxids.remove(path) != null) {
                removed.add(path);
            }
        }
        Map<String, Znode> changed = new HashMap<>();
        found.forEach((path, node) -> {
            Long before = reportedZxids.put(path, node.modifiedZxid());
            if (before == null || before != node.modifiedZxid()) {
                changed.put(path, node);
            }
        });
        return new Changes(changed, removed, overtaken);
    }
}
