package io.klamm.metadata.session;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import io.klamm.metadata.Images;
import jakarta.inject.Inject;
import java.util.function.ToLongFunction;
import org.apache.zookeeper.Watcher.Event.KeeperState;

/** The metrics of this broker's ZooKeeper session, and who it takes for the controller. */
public final class SessionMetrics implements MetricSource {
    private final Session session;
    private final Images images;

    @Inject
    SessionMetrics(Session session, Images images) {
        this.session = session;
        this.images = images;
    }

    @Override
    public void declare(Catalog catalog) {
        catalog.of(session.link())
                .under("kafka.server:type=SessionExpireListener")
                .gauge("SessionState", link -> link.isConnected() ? "CONNECTED" : "CONNECTING")
                .meter("ZooKeeperSyncConnectsPerSec", "syncconnects", events(KeeperState.SyncConnected))
                .meter("ZooKeeperDisconnectsPerSec", "disconnects", events(KeeperState.Disconnected))
                .meter("ZooKeeperExpiresPerSec", "expires", events(KeeperState.Expired))
                .meter(
                        "ZooKeeperSaslAuthenticationsPerSec",
                        "saslauthentications",
                        events(KeeperState.SaslAuthenticated))
                .meter("ZooKeeperAuthFailuresPerSec", "authfailures", events(KeeperState.AuthFailed))
                .under("kafka.server:type=ZooKeeperClientMetrics")
                .millis("ZooKeeperRequestLatencyMs", link -> link.counts.callNanos.counts())
                .under("kafka.server:type=MetadataLoader")
                .gauge("CurrentControllerId", link -> images.current().controllerId());
    }

    private static ToLongFunction<Link> events(KeeperState state) {
        return link -> link.counts.count(state);
    }
}
