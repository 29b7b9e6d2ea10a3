package io.klamm.controller.role;

import com.google.common.base.Stopwatch;
import io.klamm.config.ControllerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.metadata.BrokerStatus;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.LocalStatus;
import io.klamm.metadata.PartitionImage;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The first step of a stop: this broker says that it is leaving, and serves on until others have its partitions. */
public final class ControlledShutdown implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(ControlledShutdown.class);
    private static final long CONNECTION_CHECK_MS = 100;

    private final LiveConfig config;
    private final LocalBroker broker;
    private final LocalStatus status;
    private final Images images;

    @Inject
    ControlledShutdown(LiveConfig config, LocalBroker broker, LocalStatus status, Images images) {
        this.config = config;
        this.broker = broker;
        this.status = status;
        this.images = images;
    }

    @Override
    public Stage stage() {
        return Stage.SERVE;
    }

    @Override
    public void start() {}

    @Override
    public void stop() throws InterruptedException {
        ControllerConfig settings = config.current().controller();
        if (settings.controlledShutdownEnable() && !isRelieved(images.current())) {
            status.update(BrokerStatus::asStopping);
            if (!awaitRelief(Duration.ofMillis(settings.controlledShutdownTimeoutMs()))) {
                LOG.warn(
                        "Stopping before other brokers have taken over, since ZooKeeper or the controller did not answer");
            }
        }
        status.retire();
    }

    @Override
    public void kill() {
        status.retire();
    }

    /** It waits for a real network, so in real time. */
    private boolean awaitRelief(Duration timeout) throws InterruptedException {
        CompletableFuture<ClusterImage> relieved =
                images.await(this::isRelieved, timeout).toCompletableFuture();
        Stopwatch waited = Stopwatch.createStarted();
        while (status.canPublish() && waited.elapsed().compareTo(timeout) < 0) {
            try {
                relieved.get(CONNECTION_CHECK_MS, TimeUnit.MILLISECONDS);
                return true;
            } catch (TimeoutException notYet) {
                LOG.debug("Other brokers have yet to take over");
            } catch (ExecutionException e) {
                return false;
            }
        }
        return false;
    }

    /** Whether it is in no ISR that has another member. */
    private boolean isRelieved(ClusterImage image) {
        return !image.admitted()
                || image.topics().stream()
                        .flatMap(topic -> topic.partitions().stream())
                        .noneMatch(partition -> partition.leader() != PartitionImage.NO_LEADER
                                && partition.isr().size() > 1
                                && partition.isr().contains(broker.id()));
    }
}
