package io.klamm.controller.role;

import io.klamm.config.LiveConfig;
import io.klamm.controller.plan.TopicPlan;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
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
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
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

    private final LiveConfig config;
    private final LocalBroker broker;
    private final Session session;
    private final Store store;
    private final Mirrors mirrors;
    private final ImageLoader loader;
    private final Clock clock;
    private final RateLimitedLog refusals;
    private final Reconciler reconciler;
    private final Set<String> changedTopics = ConcurrentHashMap.newKeySet();

    /** Every topic has been planned for these, as controller. */
    private @Nullable Members plannedFor;

    private boolean behind;

    @Inject
    Controller(
            LiveConfig config,
            LocalBroker broker,
            Session session,
            Store store,
            Mirrors mirrors,
            ImageLoader loader,
            Clock clock,
            FatalErrors fatalErrors) {
        this.config = config;
        this.broker = broker;
        this.session = session;
        this.store = store;
        this.mirrors = mirrors;
        this.loader = loader;
        this.clock = clock;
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
        reconciler.interruptAndStop();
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
            Mirror mirror = behind ? loader.catchUp() : mirrors.latest();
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
        Znode epoch = members.controllerEpoch();
        if (!isHeldHere(members) || epoch == null) {
            plannedFor = null;
            return members.controller() != null || stand(members);
        }
        List<Write> guards = List.of(Write.check(Znodes.CONTROLLER_EPOCH, epoch.version()));
        List<List<List<Write>>> plans = (members.equals(plannedFor)
                        ? names
                        : mirror.topics().keySet())
                .stream()
                        .map(name -> TopicPlan.of(
                                mirror,
                                name,
                                SmallNodes.controllerEpoch(epoch),
                                config.current().controller().deleteTopicEnable(),
                                Uuid::randomUuid))
                        .filter(plan -> !plan.isEmpty())
                        .toList();
        if (!commit(guards, plans)) {
            return false;
        }
        if (!admissions(members).isEmpty() && plans.stream().anyMatch(TopicPlan::onlyIdentifies)) {
            return false;
        }
        plannedFor = members;
        return commit(guards, admissions(members));
    }

    /** Wins the role and raises its epoch in one transaction. */
    private boolean stand(Members members) {
        BrokerImage self = members.brokers().get(broker.id());
        if (self == null) {
            return true;
        }
        Znode epoch = members.controllerEpoch();
        List<Write> writes = new ArrayList<>(List.of(Members.guard(self)));
        if (epoch == null) {
            writes.add(Write.create(Znodes.CONTROLLER_EPOCH, "0"));
        }
        int next = epoch == null ? 1 : SmallNodes.controllerEpoch(epoch) + 1;
        writes.add(Write.set(Znodes.CONTROLLER_EPOCH, Integer.toString(next), epoch == null ? 0 : epoch.version()));
        writes.add(Write.createEphemeral(Znodes.CONTROLLER, SmallNodes.controllerText(broker.id(), clock.wallMs())));
        behind = true;
        if (store.commit(writes).isEmpty()) {
            LOG.info("Broker {} is the controller, in epoch {}", broker.id(), next);
        }
        return false;
    }

    private static List<List<List<Write>>> admissions(Members members) {
        List<List<List<Write>>> plans = new ArrayList<>();
        for (BrokerImage each : members.brokers().values()) {
            String incarnation = each.incarnation();
            if (incarnation != null && !members.isAdmitted(each)) {
                String path = Znodes.admission(each.id());
                String text = SmallNodes.admissionText(incarnation);
                Write admit = members.admissions().containsKey(each.id())
                        ? Write.set(path, text, Write.ANY_VERSION)
                        : Write.create(path, text);
                plans.add(List.of(List.of(Members.guard(each), admit)));
            }
        }
        return plans;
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
