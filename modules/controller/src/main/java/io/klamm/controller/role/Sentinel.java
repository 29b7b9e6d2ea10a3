package io.klamm.controller.role;

import com.google.common.primitives.Longs;
import io.klamm.config.LiveConfig;
import io.klamm.controller.plan.ControllerPlan;
import io.klamm.core.api.Peers;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Clock;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.mirror.ImageLoader;
import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.session.Reconciler;
import io.klamm.metadata.session.Session;
import io.klamm.metadata.session.Store;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Endpoint;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices within milliseconds that another broker's process is gone: a connection to it breaks, and the next is refused.
 * Its registration is then removed without waiting for its session to expire, by the controller, or else by the lowest
 * broker that is left. Silence proves nothing, and waits for the time-out. Its loop owns the lookouts.
 */
public final class Sentinel implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Sentinel.class);
    private static final long FIRST_PAUSE_MS = 10;
    private static final long LONGEST_PAUSE_MS = 1_000;

    /** A broker that refuses only some connections is removed no more often than this. */
    private static final long EVICTION_PAUSE_MS = 2_000;

    private final LiveConfig config;
    private final LocalBroker local;
    private final Peers peers;
    private final Mirrors mirrors;
    private final ImageLoader loader;
    private final Session session;
    private final Store store;
    private final Clock clock;
    private final Reconciler evictor;
    private final Map<Integer, Lookout> lookouts = new HashMap<>();

    /** The epochs of the incarnations that are gone, by broker id. */
    private final Map<Integer, Long> gone = new ConcurrentHashMap<>();

    /** The evictor's thread owns it. */
    private final Map<Integer, Long> evictedAtMs = new HashMap<>();

    private Peers.@Nullable Loop loop;
    private Images.@Nullable Subscription subscription;

    @Inject
    Sentinel(
            LiveConfig config,
            LocalBroker local,
            Peers peers,
            Mirrors mirrors,
            ImageLoader loader,
            Session session,
            Store store,
            Clock clock,
            FatalErrors fatalErrors) {
        this.config = config;
        this.local = local;
        this.peers = peers;
        this.mirrors = mirrors;
        this.loader = loader;
        this.session = session;
        this.store = store;
        this.clock = clock;
        evictor = new Reconciler("klamm-evictor", this::evict, fatalErrors);
    }

    @Override
    public Stage stage() {
        return Stage.REGISTRATION;
    }

    @Override
    public void start() {
        session.link().onConnect(evictor::wake);
        evictor.start();
        subscription = mirrors.subscribe((image, delta) -> {
            if (!image.brokers().equals(delta.previous().brokers())) {
                onBrokers(image.brokers());
            }
            if (!gone.isEmpty() && image.controllerId() != delta.previous().controllerId()) {
                evictor.wake();
            }
        });
    }

    @Override
    public void stop() throws InterruptedException {
        if (subscription != null) {
            subscription.cancel();
        }
        evictor.interruptAndStop();
        if (loop != null) {
            loop.close();
        }
    }

    /** A broker that is alone needs no thread for this. */
    private void onBrokers(Map<Integer, BrokerImage> brokers) {
        if (loop == null && brokers.keySet().stream().anyMatch(id -> id != local.id())) {
            loop = peers.newLoop("klamm-sentinel");
        }
        Peers.Loop thread = loop;
        if (thread != null) {
            thread.execute(() -> watch(brokers, thread));
        }
    }

    private void watch(Map<Integer, BrokerImage> brokers, Peers.Loop thread) {
        for (Lookout lookout : List.copyOf(lookouts.values())) {
            BrokerImage now = brokers.get(lookout.broker.id());
            if (now == null
                    || now.epoch() != lookout.broker.epoch()
                    || !now.endpoints().equals(lookout.broker.endpoints())) {
                lookouts.remove(lookout.broker.id());
                lookout.end();
            }
        }
        for (BrokerImage broker : brokers.values()) {
            if (broker.id() != local.id() && broker.incarnation() != null && !lookouts.containsKey(broker.id())) {
                Lookout lookout = new Lookout(broker, thread);
                lookouts.put(broker.id(), lookout);
                lookout.dial();
            }
        }
    }

    /** False while a broker that is gone is still registered. */
    private boolean evict() {
        if (gone.isEmpty()) {
            return true;
        }
        Members members = loader.catchUp().members();
        List<BrokerImage> dead =
                members.brokers().values().stream().filter(this::isGone).toList();
        if (dead.isEmpty() || !isInCharge(members)) {
            return dead.isEmpty();
        }
        for (BrokerImage broker : dead) {
            Long lastMs = evictedAtMs.get(broker.id());
            if ((lastMs == null || clock.elapsedMs() - lastMs >= EVICTION_PAUSE_MS)
                    && store.commit(ControllerPlan.eviction(broker, members)).isEmpty()) {
                evictedAtMs.put(broker.id(), clock.elapsedMs());
                LOG.info("Broker {} refuses connections, so its registration is removed", broker.id());
            }
        }
        return false;
    }

    private boolean isGone(BrokerImage broker) {
        return gone.getOrDefault(broker.id(), -1L) == broker.epoch();
    }

    private boolean isInCharge(Members members) {
        return members.brokers().values().stream()
                .filter(broker -> !isGone(broker))
                .min(Comparator.comparing((BrokerImage broker) -> broker.id() != members.controllerId())
                        .thenComparing(BrokerImage::id))
                .filter(first -> first.id() == local.id())
                .isPresent();
    }

    /** Keeps one connection to one incarnation. */
    private final class Lookout {
        final BrokerImage broker;
        private final Peers.Loop thread;
        private Peers.@Nullable Link link;
        private boolean wasConnected;
        private boolean ended;
        private long pauseMs;
        private long dialledAtMs;

        Lookout(BrokerImage broker, Peers.Loop thread) {
            this.broker = broker;
            this.thread = thread;
        }

        void dial() {
            Endpoint endpoint = broker.endpoint(config.current().network().interBrokerListenerName());
            if (ended || endpoint == null) {
                return;
            }
            dialledAtMs = clock.elapsedMs();
            Peers.Link dialled = thread.dial(
                    broker.id(),
                    endpoint,
                    Peers.Options.probe(config.current().controller().socketTimeoutMs()));
            link = dialled;
            dialled.connected().thenRun(() -> {
                wasConnected = true;
                gone.remove(broker.id(), broker.epoch());
            });
            dialled.ended().thenAccept(this::onEnd);
        }

        private void onEnd(Peers.Ending ending) {
            if (ended) {
                return;
            }
            if (ending == Peers.Ending.REFUSED && wasConnected && gone.put(broker.id(), broker.epoch()) == null) {
                evictor.wake();
            }
            boolean lasted = clock.elapsedMs() - dialledAtMs > LONGEST_PAUSE_MS;
            pauseMs = lasted ? FIRST_PAUSE_MS : Longs.constrainToRange(2 * pauseMs, FIRST_PAUSE_MS, LONGEST_PAUSE_MS);
            thread.after(pauseMs, this::dial);
        }

        void end() {
            ended = true;
            gone.remove(broker.id(), broker.epoch());
            if (link != null) {
                link.close();
            }
        }
    }
}
