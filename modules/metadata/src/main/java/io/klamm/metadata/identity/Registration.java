package io.klamm.metadata.identity;

import io.klamm.config.LiveConfig;
import io.klamm.core.identity.AdvertisedEndpoints;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.identity.StoredIdentity;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Clock;
import io.klamm.metadata.BrokerStatus;
import io.klamm.metadata.LocalStatus;
import io.klamm.metadata.mirror.LocalIncarnation;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.session.Reconciler;
import io.klamm.metadata.session.Rejection;
import io.klamm.metadata.session.Session;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.BrokerNode;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.StatusNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps this broker registered, under a new incarnation each time that it has to register. The life cycle's thread owns
 * it, and between start and stop the reconciler's.
 */
public final class Registration implements Service, LocalStatus {
    private static final Logger LOG = LoggerFactory.getLogger(Registration.class);

    private final LocalBroker broker;
    private final StoredIdentity stored;
    private final AdvertisedEndpoints endpoints;
    private final LocalIncarnation incarnation;
    private final Session session;
    private final Store store;
    private final Mirrors mirrors;
    private final Clock clock;
    private final @Nullable String rack;
    private final Reconciler reconciler;
    /** Changed under the monitor. */
    private volatile BrokerStatus status = BrokerStatus.NONE;

    private @Nullable BrokerNode registered;
    /** Null while the outcome of a write is unknown. */
    private @Nullable BrokerStatus published;

    private volatile boolean retired;

    @Inject
    Registration(
            LiveConfig config,
            LocalBroker broker,
            StoredIdentity stored,
            AdvertisedEndpoints endpoints,
            LocalIncarnation incarnation,
            Session session,
            Store store,
            Mirrors mirrors,
            Clock clock,
            FatalErrors fatalErrors) {
        this.broker = broker;
        this.stored = stored;
        this.endpoints = endpoints;
        this.incarnation = incarnation;
        this.session = session;
        this.store = store;
        this.mirrors = mirrors;
        this.clock = clock;
        this.rack = config.current().metadata().brokerRack().orElse(null);
        this.reconciler = new Reconciler("klamm-registration", this::reconcile, fatalErrors);
    }

    @Override
    public Stage stage() {
        return Stage.REGISTRATION;
    }

    @Override
    public void start() {
        try {
            boolean settled = false;
            while (!settled) {
                settled = reconcile();
            }
        } catch (StoreException e) {
            throw new BootException(e.getMessage() + ".", e);
        }
        endpoints.onChange(reconciler::wake);
        session.link().onConnect(reconciler::wake);
        mirrors.onChange((mirror, topics) -> {
            if (!incarnation.isOf(mirror.image().brokers().get(broker.id()))) {
                reconciler.wake();
            }
        });
        reconciler.start();
    }

    @Override
    public synchronized void update(UnaryOperator<BrokerStatus> change) {
        BrokerStatus before = status;
        status = change.apply(before);
        if (!before.equals(status)) {
            reconciler.wake();
        }
    }

    @Override
    public void retire() {
        retired = true;
    }

    @Override
    public boolean canPublish() {
        return session.link().isConnected();
    }

    /** False if the znodes changed between reading and writing them. */
    private boolean reconcile() {
        String path = Znodes.broker(broker.id());
        BrokerNode wanted = new BrokerNode(endpoints.current(), rack);
        // In this order. An old session of ours may expire in between, and a registration that was seen without its
        // incarnation would pass for another broker's.
        Map<String, Znode> incarnations = store.children(Znodes.INCARNATIONS);
        Znode existing = store.read(path);
        String current = incarnation.current();

        BrokerStatus told = status;
        List<Write> writes = new ArrayList<>();
        if (existing != null && current != null && isLive(current, existing, incarnations)) {
            if (wanted.equals(registered) && told.equals(published)) {
                return true;
            }
            writes.add(Write.set(Znodes.incarnation(broker.id(), current), StatusNode.text(told), Write.ANY_VERSION));
            if (!wanted.equals(registered)) {
                writes.add(Write.set(path, wanted.text(clock.wallMs()), existing.version()));
            }
        } else if (retired || told.stopping()) {
            return true;
        } else {
            writes.addAll(withdrawal(existing, incarnations));
            String next = Uuid.randomUuid().toString();
            Set<String> lineage = stored.lineage();
            update(now -> now.withLineage(lineage));
            told = status;
            stored.rememberIncarnation(next);
            incarnation.begin(next);
            writes.add(Write.createEphemeral(path, wanted.text(clock.wallMs())));
            writes.add(Write.createEphemeral(Znodes.incarnation(broker.id(), next), StatusNode.text(told)));
            if (registered != null) {
                LOG.warn("Broker {} has lost its registration in ZooKeeper, and registers again", broker.id());
            }
        }
        published = null;
        Optional<Rejection> rejection = store.commit(writes);
        if (rejection.isEmpty()) {
            registered = wanted;
            published = told;
        } else if (!rejection.get().conflict()) {
            throw new BootException("Broker " + broker.id() + " cannot register: " + rejection.get() + ".");
        }
        return rejection.isEmpty();
    }

    private boolean isLive(String name, Znode registration, Map<String, Znode> incarnations) {
        return registration.owner() == session.link().sessionId()
                && incarnations.containsKey(Znodes.incarnation(broker.id(), name));
    }

    /**
     * Removes what earlier incarnations of this very broker left, without waiting for their sessions to expire. The
     * removal of an incarnation's own path makes the transaction fail if another broker has taken the id meanwhile.
     */
    private List<Write> withdrawal(@Nullable Znode registration, Map<String, Znode> incarnations) {
        List<Write> writes = new ArrayList<>();
        boolean ours =
                registration == null || registration.owner() == session.link().sessionId();
        for (String path : ownIncarnationPaths()) {
            Znode left = incarnations.get(path);
            if (left != null) {
                writes.add(Write.delete(path));
                ours |= registration != null && registration.createdZxid() == left.createdZxid();
            }
        }
        if (!ours) {
            throw new BootException("Another broker is registered in ZooKeeper with broker.id " + broker.id()
                    + ": give each broker its own id, or, if that one is dead, wait for its session to expire.");
        }
        if (registration != null) {
            writes.add(Write.delete(Znodes.broker(broker.id())));
        }
        if (isController(store.read(Znodes.CONTROLLER))) {
            writes.add(Write.delete(Znodes.CONTROLLER));
        }
        return writes;
    }

    private List<String> ownIncarnationPaths() {
        return Stream.concat(stored.incarnations().stream(), Stream.ofNullable(incarnation.current()))
                .distinct()
                .map(name -> Znodes.incarnation(broker.id(), name))
                .toList();
    }

    private boolean isController(@Nullable Znode controller) {
        try {
            return controller != null && SmallNodes.controllerId(controller.text()) == broker.id();
        } catch (BadZnodeException notOurs) {
            return false;
        }
    }

    /** Leaves the cluster now: the session lasts until the logs are closed, which can take long. */
    @Override
    public void stop() throws InterruptedException {
        reconciler.interruptAndStop();
        String current = incarnation.current();
        if (current == null || !session.link().isConnected()) {
            return;
        }
        try {
            Znode existing = store.read(Znodes.broker(broker.id()));
            Map<String, Znode> incarnations = store.children(Znodes.INCARNATIONS);
            if (existing != null && isLive(current, existing, incarnations)) {
                store.commit(withdrawal(existing, incarnations))
                        .ifPresent(rejection -> LOG.info("The registration ends with the session: {}", rejection));
            }
        } catch (StoreException e) {
            LOG.info("The registration ends with the session: {}", e.getMessage());
        }
    }

    @Override
    public void kill() throws InterruptedException {
        reconciler.interruptAndStop();
    }
}
