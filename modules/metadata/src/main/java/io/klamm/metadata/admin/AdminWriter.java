package io.klamm.metadata.admin;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.klamm.config.LiveConfig;
import io.klamm.config.MetadataConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.metadata.mirror.ImageLoader;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.session.Rejection;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.session.Write;
import jakarta.inject.Inject;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.kafka.common.protocol.Errors;

/**
 * Carries out admin requests, one at a time on a thread of its own: it plans each from an up-to-date mirror, writes,
 * and answers once the image shows the result. A dry run takes the same path up to the write. Any thread may call it.
 */
public final class AdminWriter implements Service {
    private static final int MAX_WAITING_REQUESTS = 1_000;
    private static final int MAX_CONFLICTS = 10;
    private static final int MIN_ZOOKEEPER_ROOM_BYTES = 256 << 10;

    /** One item's transaction, and how the image shows that it has taken effect. */
    public record Change<R>(List<Write> writes, Predicate<Mirror> done, R result) {
        /** One that takes effect as soon as the image has read it. */
        public Change(List<Write> writes, R result) {
            this(writes, mirror -> true, result);
        }
    }

    /** Plans the items of one request, in order. It is made anew whenever the znodes have changed under it. */
    public interface Planner<I, R> {
        /** Throws {@link Refusal} for an item that cannot be carried out. */
        Change<R> plan(I item);
    }

    /** The image is awaited for {@code timeoutMs}; with 0 or less, the answer follows the write. */
    public record Mode(boolean dryRun, int timeoutMs) {
        /** For a request that names no time-out. */
        public static final Mode READ_BACK = new Mode(false, 30_000);
    }

    private final MetadataConfig config;
    private final Store store;
    private final Mirrors mirrors;
    private final ImageLoader loader;
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MAX_WAITING_REQUESTS),
            new ThreadFactoryBuilder()
                    .setNameFormat("klamm-admin")
                    .setDaemon(true)
                    .build());

    @Inject
    AdminWriter(Store store, Mirrors mirrors, ImageLoader loader, LiveConfig config) {
        this.config = config.current().metadata();
        this.store = store;
        this.mirrors = mirrors;
        this.loader = loader;
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        thread.prestartCoreThread();
    }

    @Override
    public void stop() throws InterruptedException {
        thread.shutdownNow();
        thread.awaitTermination(1, TimeUnit.MINUTES);
    }

    /** The outcomes are in the order of {@code items}. */
    public <I, R> CompletionStage<List<Outcome<R>>> run(
            List<I> items, Mode mode, Function<Mirror, Planner<I, R>> planners) {
        if (items.isEmpty()) {
            return CompletableFuture.completedStage(List.of());
        }
        try {
            return CompletableFuture.supplyAsync(() -> new Run<>(items, mode, planners).write(), thread)
                    .thenCompose(Run::await);
        } catch (RejectedExecutionException e) {
            Refusal busy = new Refusal(
                    Errors.REQUEST_TIMED_OUT,
                    "The broker is stopping, or " + MAX_WAITING_REQUESTS + " admin requests wait already");
            return CompletableFuture.completedStage(Collections.nCopies(items.size(), Outcome.refused(busy)));
        }
    }

    /** A write that fails there would stop the broker. */
    private boolean isZooKeepersDiskFull() {
        File data = config.embeddedZookeeperDataDir().toFile();
        return config.runsZooKeeper() && data.getUsableSpace() < MIN_ZOOKEEPER_ROOM_BYTES && data.getTotalSpace() > 0;
    }

    /** One request. */
    private final class Run<I, R> {
        private final List<I> items;
        private final Mode mode;
        private final Function<Mirror, Planner<I, R>> planners;
        private final SortedMap<Integer, Outcome<R>> outcomes = new TreeMap<>();
        private final Map<Integer, Predicate<Mirror>> awaited = new ConcurrentHashMap<>();

        private boolean wrote;

        Run(List<I> items, Mode mode, Function<Mirror, Planner<I, R>> planners) {
            this.items = items;
            this.mode = mode;
            this.planners = planners;
        }

        Run<I, R> write() {
            String cause = "Other writers kept changing the same znodes";
            try {
                for (int conflicts = 0; outcomes.size() < items.size() && conflicts <= MAX_CONFLICTS; ) {
                    int decided = outcomes.size();
                    commit(plan(loader.catchUp()));
                    conflicts += outcomes.size() > decided ? 0 : 1;
                }
                if (wrote && mode.timeoutMs() > 0) {
                    loader.catchUp();
                }
            } catch (StoreException e) {
                cause = e.getMessage() + ", so the outcome is unknown";
            }
            Outcome<R> unknown = Outcome.refused(new Refusal(Errors.REQUEST_TIMED_OUT, cause));
            IntStream.range(0, items.size()).forEach(index -> outcomes.putIfAbsent(index, unknown));
            return this;
        }

        private List<Map.Entry<Integer, Change<R>>> plan(Mirror mirror) {
            Planner<I, R> planner = planners.apply(mirror);
            List<Map.Entry<Integer, Change<R>>> changes = new ArrayList<>();
            for (int index = 0; index < items.size(); index++) {
                if (outcomes.containsKey(index)) {
                    continue;
                }
                try {
                    Change<R> change = planner.plan(items.get(index));
                    if (Write.sizeBytes(change.writes()) > Store.MAX_TRANSACTION_BYTES) {
                        throw new Refusal(
                                Errors.POLICY_VIOLATION,
                                "It would take more than " + Store.MAX_TRANSACTION_BYTES + " bytes in ZooKeeper");
                    }
                    if (!change.writes().isEmpty() && isZooKeepersDiskFull()) {
                        throw new Refusal(Errors.KAFKA_STORAGE_ERROR, "The disk of the embedded ZooKeeper is full");
                    }
                    if (mode.dryRun() || change.writes().isEmpty()) {
                        succeed(index, change);
                    } else {
                        changes.add(Map.entry(index, change));
                    }
                } catch (Refusal refusal) {
                    outcomes.put(index, Outcome.refused(refusal));
                }
            }
            return changes;
        }

        /** What meets a conflict stays undecided. */
        private void commit(List<Map.Entry<Integer, Change<R>>> changes) {
            if (changes.isEmpty()) {
                return;
            }
            wrote = true;
            Store.Progress progress = store.commitInOrder(
                    List.of(),
                    changes.stream().map(change -> change.getValue().writes()).toList());
            changes.subList(0, progress.committed()).forEach(change -> succeed(change.getKey(), change.getValue()));
            Rejection rejection = progress.rejection().orElse(null);
            if (rejection == null || rejection.conflict() || progress.rejectedStep() < 0) {
                return;
            }
            outcomes.put(
                    changes.get(progress.rejectedStep()).getKey(),
                    Outcome.refused(new Refusal(Errors.UNKNOWN_SERVER_ERROR, "ZooKeeper refuses it: " + rejection)));
        }

        private void succeed(int index, Change<R> change) {
            outcomes.put(index, Outcome.of(change.result()));
            if (!mode.dryRun() && mode.timeoutMs() > 0) {
                awaited.put(index, change.done());
            }
        }

        CompletionStage<List<Outcome<R>>> await() {
            if (awaited.isEmpty()) {
                return CompletableFuture.completedStage(List.copyOf(outcomes.values()));
            }
            return mirrors.awaitMirror(this::showsAll, Duration.ofMillis(mode.timeoutMs()))
                    .handle((mirror, failure) -> {
                        Refusal late = new Refusal(
                                Errors.REQUEST_TIMED_OUT,
                                "The change is stored, but had not taken effect after " + mode.timeoutMs() + " ms");
                        awaited.keySet().forEach(index -> outcomes.put(index, Outcome.refused(late)));
                        return List.copyOf(outcomes.values());
                    });
        }

        private boolean showsAll(Mirror mirror) {
            awaited.values().removeIf(done -> done.test(mirror));
            return awaited.isEmpty();
        }
    }
}
