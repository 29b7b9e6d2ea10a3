package io.klamm.controller.configs;

import io.klamm.config.LiveConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.Images;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the broker's settings in step with its two znodes under {@code /config/brokers}, whoever writes them. */
public final class DynamicConfig implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(DynamicConfig.class);

    private final LiveConfig config;
    private final Images images;
    private final Store store;
    private final LocalBroker local;
    private Images.@Nullable Subscription subscription;

    @Inject
    DynamicConfig(LiveConfig config, Images images, Store store, LocalBroker local) {
        this.config = config;
        this.images = images;
        this.store = store;
        this.local = local;
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        reseal();
        subscription = images.subscribe(this::onImage);
    }

    @Override
    public void stop() {
        if (subscription != null) {
            subscription.cancel();
        }
    }

    private void onImage(ClusterImage image, ImageDelta delta) {
        Map<String, String> own = image.brokerConfig(local.id());
        if (!own.equals(delta.previous().brokerConfig(local.id()))
                || !image.defaultBrokerConfig().equals(delta.previous().defaultBrokerConfig())) {
            config.apply(
                    image.defaultBrokerConfig(),
                    own,
                    problem -> LOG.error(
                            "A setting under {} is not used, and its last good value stays: {}",
                            Znodes.BROKER_CONFIGS,
                            problem));
        }
    }

    /** After a change of {@code password.encoder.secret}. */
    private void reseal() {
        String path = Znodes.brokerConfig(local.id());
        try {
            Znode node = images.current().brokerConfig(local.id()).isEmpty() ? null : store.read(path);
            if (node != null) {
                Map<String, String> stored = ConfigNode.parse(node.text());
                Map<String, String> resealed = config.resealed(stored);
                if (!resealed.equals(stored)) {
                    store.commit(List.of(
                                    Write.set(path, ConfigNode.text(resealed), node.version()), Write.noticeOf(path)))
                            .ifPresent(rejection ->
                                    LOG.warn("The secrets in {} keep their former passphrase: {}", path, rejection));
                }
            }
        } catch (BadZnodeException | StoreException e) {
            LOG.warn("The secrets in {} could not be checked: {}", path, e.getMessage());
        }
    }
}
