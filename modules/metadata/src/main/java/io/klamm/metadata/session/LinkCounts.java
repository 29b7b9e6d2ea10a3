package io.klamm.metadata.session;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.core.metrics.Spread;
import org.apache.zookeeper.Watcher.Event.KeeperState;

/** What has happened to the link to ZooKeeper, over all its sessions. Any thread may call it. */
final class LinkCounts {
    final Spread callNanos = new Spread();
    private final Multiset<KeeperState> events = ConcurrentHashMultiset.create();

    void saw(KeeperState state) {
        events.add(state);
    }

    long count(KeeperState state) {
        return events.count(state);
    }
}
