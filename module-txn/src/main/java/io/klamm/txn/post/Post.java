package io.klamm.txn.post;

import io.klamm.config.LiveConfig;
import io.klamm.core.api.Peers;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.Images;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The couriers and their thread, which a broker that never talks to another does not start. Its monitor guards it. */
public final class Post implements Service {
    private record Office(
            Peers.Loop loop, Courier<MarkerFormat.Item, ?> markers, Courier<CheckFormat.Item, ?> checks) {}

    private final Peers peers;
    private final Images images;
    private final LiveConfig config;
    private Images.@Nullable Subscription subscription;
    private volatile @Nullable Office office;
    private boolean stopped;

    @Inject
    Post(Peers peers, Images images, LiveConfig config) {
        this.peers = peers;
        this.images = images;
        this.config = config;
    }

    @Override
    public Stage stage() {
        return Stage.COORDINATORS;
    }

    @Override
    public void start() {
        subscription = images.subscribe((image, delta) -> {
            Office open = office;
            if (open != null && !image.brokers().equals(delta.previous().brokers())) {
                open.loop().execute(() -> hangUp(open, image.brokers()));
            }
        });
    }

    @Override
    public void stop() throws InterruptedException {
        if (subscription != null) {
            subscription.cancel();
        }
        synchronized (this) {
            stopped = true;
        }
        Office open = office;
        if (open != null) {
            open.loop().close();
        }
    }

    void send(int brokerId, MarkerFormat.Item marker) {
        onLoop(open -> open.markers().send(brokerId, marker));
    }

    void send(int brokerId, CheckFormat.Item check) {
        onLoop(open -> open.checks().send(brokerId, check));
    }

    private static void hangUp(Office open, Map<Integer, BrokerImage> brokers) {
        open.markers().onBrokers(brokers);
        open.checks().onBrokers(brokers);
    }

    private synchronized void onLoop(Consumer<Office> task) {
        if (office == null && !stopped) {
            Peers.Loop loop = peers.newLoop("klamm-txn-post");
            office = new Office(
                    loop,
                    new Courier<>(new MarkerFormat(), loop, images, config),
                    new Courier<>(new CheckFormat(), loop, images, config));
        }
        Office open = office;
        if (open != null) {
            open.loop().execute(() -> task.accept(open));
        }
    }
}
