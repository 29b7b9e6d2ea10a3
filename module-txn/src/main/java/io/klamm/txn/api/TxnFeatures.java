package io.klamm.txn.api;

import io.klamm.config.LiveConfig;
import io.klamm.core.api.Features;
import io.klamm.core.identity.LocalBroker;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.Images;
import jakarta.inject.Inject;
import java.util.Map;

/** Tells 4.x producers which protocol to follow. Both are served whatever it says. */
public final class TxnFeatures implements Features {
    private static final Map<String, Short> NEW_PROTOCOL = Map.of("transaction.version", (short) 2);

    private final LiveConfig config;
    private final Images images;
    private final LocalBroker local;

    @Inject
    TxnFeatures(LiveConfig config, Images images, LocalBroker local) {
        this.config = config;
        this.images = images;
        this.local = local;
    }

    @Override
    public Map<String, Short> finalized() {
        return config.current().txn().v2Enable() ? NEW_PROTOCOL : Map.of();
    }

    /** The setting changes only with a restart, and each registration has a higher epoch than all before. */
    @Override
    public long epoch() {
        BrokerImage self = images.current().brokers().get(local.id());
        return self == null ? -1 : self.epoch();
    }
}
