package io.klamm.metadata.mirror;

import io.klamm.config.Listener;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.Images;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.znode.Znode;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Publishes each mirror: to the image's listeners, then as the current one, then to those who wait. Its monitor is held
 * while listeners run, so that a new one misses no image and sees none twice.
 */
public final class Mirrors implements Images {
    private record Waiter(Predicate<Mirror> condition, CompletableFuture<Mirror> result) {
        void offer(Mirror mirror) {
            try {
                if (condition.test(mirror)) {
                    result.complete(mirror);
                }
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        }
    }

    private record Follower(String root, BiConsumer<String, @Nullable Znode> action) {}

    private final Scheduler scheduler;
    private final List<Follower> followers = new CopyOnWriteArrayList<>();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final List<BiConsumer<Mirror, Set<String>>> changeActions = new CopyOnWriteArrayList<>();
    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();
    private volatile Mirror latest = Mirror.EMPTY;

    @Inject
    Mirrors(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** The mirror that {@link #current} is part of. */
    public Mirror latest() {
        return latest;
    }

    @Override
    public ClusterImage current() {
        return latest.image();
    }

    @Override
    public synchronized Subscription subscribe(Listener listener) {
        listener.onImage(current(), ImageDelta.between(ClusterImage.EMPTY, current()));
        listeners.add(listener);
        return () -> cancel(listener);
    }

    private synchronized void cancel(Listener listener) {
        listeners.remove(listener);
    }

    /**
     * Gives {@code action} each of the {@link Entities} below {@code root} before it returns, and later, on the image thread, each one that changes, before any mirror shows that. Null means that the znode is gone.
     */
    public synchronized void follow(String root, BiConsumer<String, @Nullable Znode> action) {
        latest.entities().below(root).forEach(action);
        followers.add(new Follower(root + "/", action));
    }

    /** Gives {@code action}, which must not block, each mirror once it is the latest, with the topics that changed. */
    public void onChange(BiConsumer<Mirror, Set<String>> action) {
        changeActions.add(action);
    }

    @Override
    public CompletionStage<ClusterImage> await(Predicate<ClusterImage> condition, Duration timeout) {
        return awaitMirror(mirror -> condition.test(mirror.image()), timeout).thenApply(Mirror::image);
    }

    /** As {@link #await}. */
    public CompletionStage<Mirror> awaitMirror(Predicate<Mirror> condition, Duration timeout) {
        Waiter waiter = new Waiter(condition, new CompletableFuture<>());
        waiters.add(waiter);
        waiter.offer(latest);
        Scheduler.Cancellable timer = scheduler.after(
                timeout.toMillis(),
                () -> waiter.result()
                        .completeExceptionally(new TimeoutException(
                                "The cluster image did not show a change within " + timeout.toMillis() + " ms")));
        return waiter.result().whenComplete((mirror, failure) -> {
            waiters.remove(waiter);
            timer.cancel();
        });
    }

    void publish(Mirror mirror, Set<String> changedTopics, Set<String> changedPaths) {
        synchronized (this) {
            for (Follower follower : followers) {
                changedPaths.stream()
                        .filter(path -> path.startsWith(follower.root()))
                        .forEach(path ->
                                follower.action().accept(path, mirror.entities().get(path)));
            }
            ClusterImage previous = current();
            if (!mirror.image().equals(previous)) {
                ImageDelta delta = ImageDelta.between(previous, mirror.image(), changedTopics);
                listeners.forEach(listener -> listener.onImage(mirror.image(), delta));
            }
            latest = mirror;
        }
        changeActions.forEach(action -> action.accept(mirror, changedTopics));
        waiters.forEach(waiter -> waiter.offer(mirror));
    }

    /** No more mirrors will come. */
    void abandonWaiters() {
        waiters.forEach(waiter -> waiter.result().completeExceptionally(new StoreException("The broker is stopping")));
    }
}
