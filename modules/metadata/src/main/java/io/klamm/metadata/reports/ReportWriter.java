package io.klamm.metadata.reports;

import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.metadata.IsrChange;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.ReplicaReports;
import io.klamm.metadata.mirror.ImageLoader;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.session.Reconciler;
import io.klamm.metadata.session.Rejection;
import io.klamm.metadata.session.Session;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.Write;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Uuid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Writes the replicas' reports on a thread of its own, as many in one transaction as are waiting. */
public final class ReportWriter implements ReplicaReports, Service {
    private static final Logger LOG = LoggerFactory.getLogger(ReportWriter.class);

    private record Waiting(IsrChange change, Runnable settled) {}

    private final LocalBroker broker;
    private final Store store;
    private final Session session;
    private final ImageLoader loader;
    private final RateLimitedLog refusals;
    private final Reconciler reconciler;

    /** A change that a later one replaces is void by then, so there is one of each at most. */
    private final Map<PartitionId, Waiting> isrChanges = new ConcurrentHashMap<>();

    private final Map<Uuid, Map<Integer, Long>> compactions = new ConcurrentHashMap<>();

    @Inject
    ReportWriter(
            LocalBroker broker,
            Store store,
            Session session,
            ImageLoader loader,
            Clock clock,
            FatalErrors fatalErrors) {
        this.broker = broker;
        this.store = store;
        this.session = session;
        this.loader = loader;
        refusals = new RateLimitedLog(LOG, Level.ERROR, clock);
        reconciler = new Reconciler("klamm-reports", this::write, fatalErrors);
    }

    @Override
    public Stage stage() {
        return Stage.REPLICAS;
    }

    @Override
    public void start() {
        session.link().onConnect(reconciler::wake);
        reconciler.start();
    }

    @Override
    public void stop() throws InterruptedException {
        reconciler.interruptAndStop();
    }

    @Override
    public void changeIsr(IsrChange change, Runnable settled) {
        isrChanges.put(change.partition(), new Waiting(change, settled));
        reconciler.wake();
    }

    @Override
    public void compacted(Uuid topicId, Map<Integer, Long> offsets) {
        compactions.put(topicId, offsets);
        reconciler.wake();
    }

    /** False until a mirror shows the outcome of everything. */
    private boolean write() {
        List<Waiting> changes = List.copyOf(isrChanges.values());
        if (changes.isEmpty() && compactions.isEmpty()) {
            return true;
        }
        // Only a mirror that has caught up can tell that an earlier try did not happen.
        Mirror mirror = loader.catchUp();
        List<List<Write>> steps = new ArrayList<>();
        for (Waiting waiting : changes) {
            List<Write> writes = ReportPlan.of(waiting.change(), mirror);
            if (writes.isEmpty()) {
                isrChanges.remove(waiting.change().partition(), waiting);
                waiting.settled().run();
            } else {
                steps.add(writes);
            }
        }
        compactions.forEach((topicId, offsets) -> {
            List<Write> writes = ReportPlan.ofCompaction(broker.id(), topicId, offsets, mirror);
            if (writes.isEmpty()) {
                compactions.remove(topicId, offsets);
            } else {
                steps.add(writes);
            }
        });
        commit(steps);
        return steps.isEmpty();
    }

    /** A step that ZooKeeper refuses for good holds up no other. */
    private void commit(List<List<Write>> steps) {
        for (List<List<Write>> rest = steps; !rest.isEmpty(); ) {
            Store.Progress progress = store.commitInOrder(List.of(), rest);
            Rejection rejection = progress.rejection().orElse(null);
            if (rejection == null || rejection.conflict() || progress.rejectedStep() < 0) {
                return;
            }
            refusals.log("ZooKeeper refuses a replica's write: {}", rejection);
            rest = new ArrayList<>(rest.subList(progress.committed(), rest.size()));
            rest.remove(progress.rejectedStep() - progress.committed());
        }
    }
}
