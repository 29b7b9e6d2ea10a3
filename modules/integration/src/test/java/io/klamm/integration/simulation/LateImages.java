package io.klamm.integration.simulation;

import static java.util.Objects.requireNonNull;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.Images;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.MirrorBuilder;
import io.klamm.metadata.session.TreeWatch;
import io.klamm.metadata.znode.Znode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Feeds a {@link MirrorBuilder} as {@code ImageLoader} does: late, and with reads that are no snapshot. */
final class LateImages implements Images, Ensemble.Watcher {
    private final Timeline time;
    private final Ensemble ensemble;
    private final ZooKeeperLink link;
    private final Threads threads;
    private final MirrorBuilder builder;
    private final Worker worker;
    private final List<Images.Listener> listeners = new ArrayList<>();
    private final List<Consumer<Set<String>>> changeActions = new ArrayList<>();
    private final List<Consumer<Mirror>> catchUps = new ArrayList<>();
    private Set<String> dirty = new TreeSet<>();
    private Mirror latest;
    private long heldUntilMs;

    LateImages(Timeline time, Ensemble ensemble, ZooKeeperLink link, Threads threads, Predicate<BrokerImage> isLocal) {
        this.time = time;
        this.ensemble = ensemble;
        this.link = link;
        this.threads = threads;
        builder = new MirrorBuilder(isLocal, (path, problem) -> time.fail(path + " is unreadable: " + problem));
        worker = new Worker(threads, this::poll);
        Map<String, Znode> all = new TreeMap<>();
        ensemble.paths().stream()
                .filter(LateImages::isMirrored)
                .forEach(path -> all.put(path, requireNonNull(ensemble.read(path))));
        latest = builder.apply(new TreeWatch.Changes(all, Set.of(), Set.of())).mirror();
    }

    private static boolean isMirrored(String path) {
        return MirrorBuilder.ROOTS.stream().anyMatch(root -> path.equals(root) || path.startsWith(root + "/"));
    }

    @Override
    public void changed(String path, @Nullable Znode before, @Nullable Znode after) {
        if (isMirrored(path)) {
            dirty.add(path);
            worker.wake();
        }
    }

    Mirror latest() {
        return latest;
    }

    @Override
    public ClusterImage current() {
        return latest.image();
    }

    @Override
    public Subscription subscribe(Images.Listener listener) {
        listener.onImage(current(), ImageDelta.between(ClusterImage.EMPTY, current()));
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    @Override
    public CompletionStage<ClusterImage> await(Predicate<ClusterImage> condition, Duration timeout) {
        CompletableFuture<ClusterImage> met = new CompletableFuture<>();
        onChange(topics -> {
            if (condition.test(current())) {
                met.complete(current());
            }
        });
        threads.after(timeout.toMillis(), () -> met.completeExceptionally(new TimeoutException()));
        worker.wake();
        return met;
    }

    /** {@code action} gets the names of the topics that changed. */
    void onChange(Consumer<Set<String>> action) {
        changeActions.add(action);
    }

    /** Gives {@code then} a mirror with all that was committed before this call. */
    void catchUp(Consumer<Mirror> then) {
        catchUps.add(then);
        worker.wake();
    }

    void hold(long durationMs) {
        heldUntilMs = time.elapsedMs() + durationMs;
    }

    private void poll(Consumer<Boolean> settled) {
        link.whenConnected(() -> {
            int waiting = catchUps.size();
            Set<String> paths = dirty;
            dirty = new TreeSet<>();
            Map<String, Optional<Znode>> found = new TreeMap<>();
            paths.stream()
                    .filter(path -> time.chance(0.5))
                    .forEach(path -> found.put(path, Optional.ofNullable(ensemble.read(path))));
            link.whenConnected(() -> {
                paths.forEach(path -> found.putIfAbsent(path, Optional.ofNullable(ensemble.read(path))));
                TreeWatch.Changes changes = changesIn(found);
                threads.at(heldUntilMs, () -> {
                    publish(builder.apply(changes), waiting);
                    settled.accept(true);
                });
            });
        });
    }

    private TreeWatch.Changes changesIn(Map<String, Optional<Znode>> found) {
        Map<String, Znode> changed = new TreeMap<>();
        Set<String> removed = new TreeSet<>();
        found.forEach((path, node) -> node.ifPresentOrElse(it -> changed.put(path, it), () -> removed.add(path)));
        if (!dirty.isEmpty()) {
            time.count(Reached.READ_OVERTAKEN);
        }
        return new TreeWatch.Changes(changed, removed, new TreeSet<>(dirty));
    }

    private void publish(MirrorBuilder.Update update, int caughtUp) {
        Mirror mirror = update.mirror();
        if (!mirror.image().equals(current())) {
            ImageDelta delta = ImageDelta.between(current(), mirror.image(), update.topics());
            listeners.forEach(listener -> listener.onImage(mirror.image(), delta));
        }
        latest = mirror;
        changeActions.forEach(action -> action.accept(update.topics()));
        for (int left = update.complete() ? caughtUp : 0; left > 0; left--) {
            catchUps.remove(0).accept(mirror);
        }
    }
}
