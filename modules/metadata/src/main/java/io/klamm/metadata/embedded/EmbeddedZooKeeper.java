package io.klamm.metadata.embedded;

import io.klamm.config.LiveConfig;
import io.klamm.config.MetadataConfig;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.ZooKeeperAddress;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs ZooKeeper inside the broker unless {@code zookeeper.connect} names another. The life cycle's thread owns it. */
public final class EmbeddedZooKeeper implements Service, ZooKeeperAddress {
    private static final long PURGE_PAUSE_MS = TimeUnit.HOURS.toMillis(1);

    private final MetadataConfig config;
    private final Scheduler scheduler;
    private final FatalErrors fatalErrors;
    private volatile @Nullable SingleNode node;
    private Scheduler.@Nullable Cancellable purges;

    @Inject
    EmbeddedZooKeeper(LiveConfig config, Scheduler scheduler, FatalErrors fatalErrors) {
        this.config = config.current().metadata();
        this.scheduler = scheduler;
        this.fatalErrors = fatalErrors;
    }

    @Override
    public Stage stage() {
        return Stage.ZOOKEEPER;
    }

    @Override
    public void start() throws IOException, InterruptedException {
        if (embedded()) {
            SingleNode started =
                    SingleNode.start(config.embeddedZookeeperDataDir(), config.embeddedZookeeperPort(), fatalErrors);
            node = started;
            purges = scheduler.choreEvery(PURGE_PAUSE_MS, started::purge);
        }
    }

    @Override
    public void stop() throws IOException {
        if (purges != null) {
            purges.cancel();
        }
        SingleNode running = node;
        if (running != null) {
            running.close();
        }
    }

    @Override
    public String connectString() {
        SingleNode running = node;
        return running != null
                ? running.address()
                : config.zookeeperConnect()
                        .orElseThrow(() -> new IllegalStateException("The embedded ZooKeeper has not started"));
    }

    @Override
    public boolean embedded() {
        return config.zookeeperConnect().isEmpty();
    }
}
