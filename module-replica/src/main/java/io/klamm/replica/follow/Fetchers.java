package io.klamm.replica.follow;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.klamm.config.LiveConfig;
import io.klamm.core.api.Peers;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.quota.Throttles;
import io.klamm.core.time.Clock;
import io.klamm.core.time.IoThreads;
import io.klamm.replica.partition.Followers;
import io.klamm.replica.partition.Following;
import io.klamm.replica.partition.Host;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicIdPartition;

/** Deals the following replicas out to {@code num.replica.fetchers} fetchers for each leader. Its monitor guards it. */
public final class Fetchers implements Followers, Service {
    private record Key(int leaderId, int number) {}

    private final LiveConfig config;
    private final Peers peers;
    private final Host host;
    private final IoThreads ioThreads;
    private final Clock clock;
    private final Throttles throttles;
    private final Map<Key, Fetcher> fetchers = new LinkedHashMap<>();
    private final Map<Following, Fetcher> assigned = new LinkedHashMap<>();
    private boolean stopped;

    @Inject
    public Fetchers(LiveConfig config, Peers peers, Host host, IoThreads ioThreads, Throttles throttles, Clock clock) {
        this.throttles = throttles;
        this.config = config;
        this.peers = peers;
        this.host = host;
        this.ioThreads = ioThreads;
        this.clock = clock;
    }

    @Override
    public Stage stage() {
        return Stage.REPLICAS;
    }

    @Override
    public void start() {
        config.watch(all -> all.replica().following().fetchers(), count -> dealAgain());
    }

    @Override
    public void stop() throws InterruptedException {
        List<Fetcher> running;
        synchronized (this) {
            stopped = true;
            running = List.copyOf(fetchers.values());
        }
        for (Fetcher fetcher : running) {
            fetcher.close();
        }
    }

    @Override
    public synchronized void start(Following following) {
        if (!stopped) {
            Fetcher fetcher = fetcherFor(following);
            assigned.put(following, fetcher);
            fetcher.add(following);
        }
    }

    @Override
    public synchronized void stop(Following following) {
        Fetcher fetcher = assigned.remove(following);
        if (fetcher != null) {
            fetcher.remove(following, () -> {});
        }
    }

    synchronized List<FetcherMetrics.Copying> copying() {
        Map<Fetcher, String> names = new HashMap<>();
        fetchers.forEach(
                (key, fetcher) -> names.put(fetcher, "ReplicaFetcherThread-" + key.number() + "-" + key.leaderId()));
        return assigned.entrySet().stream()
                .map(each -> new FetcherMetrics.Copying(each.getKey(), requireNonNull(names.get(each.getValue()))))
                .toList();
    }

    /** A replica goes to its new fetcher only once the old one has let go of it. */
    private synchronized void dealAgain() {
        assigned.forEach((following, fetcher) -> {
            if (!stopped && !fetcher.equals(fetcherFor(following))) {
                fetcher.remove(following, () -> startAgain(following, fetcher));
            }
        });
    }

    private synchronized void startAgain(Following following, Fetcher before) {
        if (before.equals(assigned.get(following))) {
            start(following);
        }
    }

    private Fetcher fetcherFor(Following following) {
        TopicIdPartition id = following.partition().id();
        // Mixed, because one leader's partitions are every so many of a topic.
        int hash = Hashing.murmur3_32_fixed()
                .hashInt(id.topic().hashCode() + id.partition())
                .asInt();
        Key key = new Key(
                following.leaderId(),
                Math.floorMod(hash, config.current().replica().following().fetchers()));
        return fetchers.computeIfAbsent(
                key,
                unused -> new Fetcher(
                        key.leaderId(),
                        peers.newLoop("klamm-fetcher-" + key.leaderId() + "-" + key.number()),
                        config,
                        host,
                        ioThreads,
                        throttles,
                        clock));
    }
}
