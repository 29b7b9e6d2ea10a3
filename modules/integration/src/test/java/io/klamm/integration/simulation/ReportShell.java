package io.klamm.integration.simulation;

import io.klamm.metadata.IsrChange;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.ReplicaReports;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.reports.ReportPlan;
import io.klamm.metadata.session.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.Uuid;

/** Writes ISR changes until a mirror shows their outcome, as {@code ReportWriter} does. */
final class ReportShell implements ReplicaReports {
    private record Waiting(IsrChange change, Runnable settled) {}

    private final ZooKeeperLink link;
    private final LateImages images;
    private final Worker worker;
    private final Map<PartitionId, Waiting> waiting = new LinkedHashMap<>();

    ReportShell(Threads threads, ZooKeeperLink link, LateImages images) {
        this.link = link;
        this.images = images;
        worker = new Worker(threads, this::reconcile);
    }

    @Override
    public void changeIsr(IsrChange change, Runnable settled) {
        waiting.put(change.partition(), new Waiting(change, settled));
        worker.wake();
    }

    @Override
    public void compacted(Uuid topicId, Map<Integer, Long> offsets) {
        throw new UnsupportedOperationException("No simulated topic is compacted");
    }

    private void reconcile(Consumer<Boolean> settled) {
        List<Waiting> changes = List.copyOf(waiting.values());
        if (changes.isEmpty()) {
            settled.accept(true);
        } else {
            images.catchUp(mirror -> write(changes, mirror, settled));
        }
    }

    private void write(List<Waiting> changes, Mirror mirror, Consumer<Boolean> settled) {
        List<Write> all = new ArrayList<>();
        for (Waiting next : changes) {
            List<Write> writes = ReportPlan.of(next.change(), mirror);
            all.addAll(writes);
            if (writes.isEmpty()) {
                waiting.remove(next.change().partition(), next);
                next.settled().run();
            }
        }
        if (all.isEmpty()) {
            settled.accept(true);
        } else {
            link.commit(all, happened -> settled.accept(false));
        }
    }
}
