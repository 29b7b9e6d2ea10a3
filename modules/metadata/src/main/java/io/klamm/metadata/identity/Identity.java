package io.klamm.metadata.identity;

import io.klamm.config.LiveConfig;
import io.klamm.config.MetadataConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.identity.StoredIdentity;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.metadata.session.Rejection;
import io.klamm.metadata.session.Session;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Settles the cluster's id and this broker's, from the configuration, the log dirs and ZooKeeper. */
public final class Identity implements Service, LocalBroker {
    private record Settled(String clusterId, int brokerId) {}

    private final MetadataConfig config;
    private final StoredIdentity stored;
    private final Store store;
    private final Session session;
    private volatile @Nullable Settled settled;

    @Inject
    Identity(LiveConfig config, StoredIdentity stored, Store store, Session session) {
        this.config = config.current().metadata();
        this.stored = stored;
        this.store = store;
        this.session = session;
    }

    @Override
    public Stage stage() {
        return Stage.ZOOKEEPER;
    }

    @Override
    public void start() {
        try {
            Settled ids = new Settled(settleClusterId(), settleBrokerId());
            stored.store(ids.clusterId(), ids.brokerId());
            settled = ids;
        } catch (StoreException e) {
            throw new BootException(e.getMessage() + ".", e);
        }
    }

    /** The session has made sure that the log dirs belong here. */
    private String settleClusterId() {
        Optional<String> id = stored.clusterId().or(session.precheck()::clusterId);
        while (id.isEmpty()) {
            tryCommit(Write.create(
                    Znodes.CLUSTER_ID,
                    SmallNodes.clusterIdText(Uuid.randomUuid().toString())));
            id = session.precheck().clusterId();
        }
        return id.get();
    }

    private int settleBrokerId() {
        OptionalInt remembered = stored.brokerId();
        int configured = config.brokerId();
        if (configured >= 0) {
            return configured;
        }
        if (remembered.isPresent()) {
            return remembered.getAsInt();
        }
        if (!config.brokerIdGenerationEnable()) {
            throw new BootException("broker.id is not set, and broker.id.generation.enable is false: set one of them.");
        }
        return generateBrokerId();
    }

    private int generateBrokerId() {
        while (true) {
            Znode sequence = store.read(Znodes.BROKER_ID_SEQUENCE);
            if (sequence == null) {
                throw new BootException("The znode " + Znodes.BROKER_ID_SEQUENCE + " was removed during the boot.");
            }
            long id = config.reservedBrokerMaxId() + 1L + sequence.version();
            if (id > Integer.MAX_VALUE) {
                throw new BootException("reserved.broker.max.id is " + config.reservedBrokerMaxId()
                        + ", which leaves no id to generate: lower it, or set broker.id.");
            }
            if (tryCommit(Write.set(Znodes.BROKER_ID_SEQUENCE, null, sequence.version()))) {
                return (int) id;
            }
        }
    }

    /** False if another broker was first. */
    private boolean tryCommit(Write write) {
        Optional<Rejection> rejection = store.commit(List.of(write));
        if (rejection.isPresent() && !rejection.get().conflict()) {
            throw new BootException(rejection.get() + ".");
        }
        return rejection.isEmpty();
    }

    @Override
    public void stop() {}

    @Override
    public int id() {
        return settled().brokerId();
    }

    @Override
    public String clusterId() {
        return settled().clusterId();
    }

    private Settled settled() {
        Settled ids = settled;
        if (ids == null) {
            throw new IllegalStateException("The broker's identity is asked for before its stage");
        }
        return ids;
    }
}
