package io.klamm.controller.role;

import io.klamm.config.ControllerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.controller.plan.ControllerPlan;
import io.klamm.controller.plan.TopicRules;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.metrics.Spread;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.mirror.ImageLoader;
import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.session.Reconciler;
import io.klamm.metadata.session.Rejection;
import io.klamm.metadata.session.Session;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.Znode;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Stands for the controller's role, and while this broker has it, writes what the plans ask for. Its own thread does
 * that; the image's thread only notes what has changed.
 */
public final class Controller implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);
    private static final Duration ADMISSION_TIMEOUT = Duration.ofMinutes(10);

    final ControllerCounts counts = new ControllerCounts();

    private final LiveConfig config;
    private final LocalBroker broker;
    private final Session session;
    private final Store store;
    private final Mirrors mirrors;
    private final ImageLoader loader;
    private final Clock clock;
    private final Scheduler scheduler;
    private final RateLimitedLog refusals;
    private final Reconciler reconciler;
    private final Set<String> changedTopics = ConcurrentHashMap.newKeySet();

    /** Every topic has been planned for these, as controller. */
    private @Nullable Members plannedFor;

    private boolean behind;
    private final AtomicBoolean rulesChanged = new AtomicBoolean();
    private final AtomicBoolean rebalanceDue = new AtomicBoolean();
    private Scheduler.@Nullable Cancellable rebalances;

    @Inject
    Controller(
            LiveConfig config,
            LocalBroker broker,
            Session session,
            Store store,
            Mirrors mirrors,
            ImageLoader loader,
            Clock clock,
            Scheduler scheduler,
            FatalErrors fatalErrors) {
        this.config = config;
        this.broker = broker;
        this.session = session;
        this.store = store;
        this.mirrors = mirrors;
        this.loader = loader;
        this.clock = clock;
        this.scheduler = scheduler;
        refusals = new RateLimitedLog(LOG, Level.ERROR, clock);
        reconciler = new Reconciler("klamm-controller", this::reconcile, fatalErrors);
    }

    @Override
    public Stage stage() {
        return Stage.CONTROLLER;
    }

    @Override
    public void start() throws InterruptedException {
        mirrors.onChange((mirror, topics) -> {
            changedTopics.addAll(topics);
            reconciler.wake();
        });
        config.watch(all -> TopicRules.of(Map.of(), all), rules -> request(rulesChanged));
        ControllerConfig settings = config.current().controller();
        if (settings.autoLeaderRebalanceEnable()) {
            rebalances = scheduler.choreEvery(
                    TimeUnit.SECONDS.toMillis(settings.leaderImbalanceCheckIntervalSeconds()),
                    () -> request(rebalanceDue));
        }
        mirrors.subscribe((image, delta) -> {
            if (image.controllerId() == broker.id()) {
                counts.look(image, delta);
            }
        });
        reconciler.start();
        try {
            mirrors.await(ClusterImage::admitted, ADMISSION_TIMEOUT)
                    .toCompletableFuture()
                    .get();
        } catch (ExecutionException e) {
            throw new BootException(
                    "The cluster's controller, broker " + mirrors.current().controllerId()
                            + ", has not admitted this broker; it must be a Klamm broker that reaches ZooKeeper.",
                    e);
        }
    }

    @Override
    public void stop() throws InterruptedException {
        if (rebalances != null) {
            rebalances.cancel();
        }
        reconciler.interruptAndStop();
    }

    private void request(AtomicBoolean work) {
        work.set(true);
        reconciler.wake();
    }

    boolean isActive() {
        return isHeldHere(mirrors.latest().members());
    }

    private boolean isHeldHere(Members members) {
        Znode role = members.controller();
        return role != null && role.owner() == session.link().sessionId();
    }

    /** False if it has to run again. */
    private boolean reconcile() {
        Set<String> names = new TreeSet<>(changedTopics);
        changedTopics.removeAll(names);
        boolean settled = false;
        try {
            // A plan from a mirror that lacks the last one's writes would only conflict with them.
            Mirror mirror = mirrors.latest();
            if (behind || (isHeldHere(mirror.members()) && ControllerPlan.hasNewcomers(mirror.members()))) {
                mirror = loader.catchUp();
            }
            behind = false;
            settled = act(mirror, names);
            return settled;
        } finally {
            if (!settled) {
                changedTopics.addAll(names);
            }
        }
    }

    private boolean act(Mirror mirror, Set<String> names) {
        Members members = mirror.members();
        if (!isHeldHere(members) || members.controllerEpoch() == null) {
            plannedFor = null;
            rebalanceDue.set(false);
            return members.controller() != null || stand(members);
        }
        if (rulesChanged.getAndSet(false) || ControllerPlan.hasNewcomers(members)) {
            plannedFor = null;
        }
        long startNanos = System.nanoTime();
        Spread times = members.equals(plannedFor) ? null : counts.electionNanos;
        ControllerPlan plan = new ControllerPlan(mirror, config.current());
        List<List<List<Write>>> plans =
                plan.plans(members.equals(plannedFor) ? names : mirror.topics().keySet(), Uuid::randomUuid);
        if (plans.isEmpty() && rebalanceDue.get()) {
            plans = plan.rebalance().stream().map(List::of).toList();
            rebalanceDue.set(!plans.isEmpty());
            times = counts.rebalanceNanos;
        }
        if (!commit(ControllerPlan.fence(members), plans)) {
            return false;
        }
        if (times != null && !plans.isEmpty()) {
            times.record(System.nanoTime() - startNanos);
        }
        plannedFor = members;
        return true;
    }

    private boolean stand(Members members) {
        BrokerImage self = members.brokers().get(broker.id());
        if (self == null) {
            return true;
        }
        behind = true;
        if (store.commit(ControllerPlan.candidacy(self, members, clock.wallMs()))
                .isEmpty()) {
            LOG.info("Broker {} is the controller, in epoch {}", broker.id(), members.controllerEpochNumber() + 1);
        }
        return false;
    }

    /** False after a conflict. A plan that ZooKeeper refuses for good is reported, and holds up no other. */
    private boolean commit(List<Write> guards, List<List<List<Write>>> plans) {
        if (plans.isEmpty()) {
            return true;
        }
        behind = true;
        Store.Progress progress =
                store.commitInOrder(guards, plans.stream().flatMap(List::stream).toList());
        Rejection rejection = progress.rejection().orElse(null);
        if (rejection == null || rejection.conflict() || progress.rejectedStep() < 0) {
            return rejection == null;
        }
        refusals.log("ZooKeeper refuses a write of the controller: {}", rejection);
        List<List<List<Write>>> rest = new ArrayList<>();
        int first = 0;
        for (List<List<Write>> plan : plans) {
            int end = first + plan.size();
            if (end > progress.committed() && (progress.rejectedStep() < first || progress.rejectedStep() >= end)) {
                rest.add(plan.subList(Math.max(0, progress.committed() - first), plan.size()));
            }
            first = end;
        }
        return commit(guards, rest);
    }
}
