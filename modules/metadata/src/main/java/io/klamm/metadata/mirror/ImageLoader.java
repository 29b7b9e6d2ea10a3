package io.klamm.metadata.mirror;

import com.google.common.collect.Sets;
import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.text.UserText;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.FreshImages;
import io.klamm.metadata.session.Reconciler;
import io.klamm.metadata.session.Session;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.session.TreeWatch;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The image thread: it reads what has changed in ZooKeeper, and publishes the next mirror. */
public final class ImageLoader implements Service, FreshImages {
    private static final Logger LOG = LoggerFactory.getLogger(ImageLoader.class);
    private static final long CONNECTION_CHECK_MS = 1_000;
    private static final int MAX_FAILED_FIRST_READS = 10;

    private final Session session;
    private final Mirrors mirrors;
    private final int window;
    private final MirrorBuilder builder;
    private final Reconciler reconciler;
    private final Set<CompletableFuture<Mirror>> catchUps =
            Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    private @Nullable TreeWatch watch;
    private volatile boolean ended;

    @Inject
    ImageLoader(
            LiveConfig config,
            Session session,
            Mirrors mirrors,
            LocalIncarnation incarnation,
            FatalErrors fatalErrors) {
        this.session = session;
        this.mirrors = mirrors;
        this.window = config.current().metadata().zookeeperMaxInFlightRequests();
        this.builder = new MirrorBuilder(
                incarnation::isOf,
                (path, problem) -> LOG.error(
                        "The znode {} cannot be used, because {}; its last good value stays, if it had one",
                        UserText.quote(path),
                        problem));
        this.reconciler = new Reconciler("klamm-image", this::follow, (message, cause) -> {
            end();
            fatalErrors.report(message, cause);
        });
    }

    @Override
    public Stage stage() {
        return Stage.IMAGE;
    }

    @Override
    public void start() {
        watch = TreeWatch.over(session.link(), MirrorBuilder.ROOTS, window, reconciler::wake);
        try {
            loadFirst();
        } catch (StoreException e) {
            throw new BootException(e.getMessage() + ".", e);
        }
        reconciler.start();
    }

    private void loadFirst() {
        int failures = 0;
        boolean complete = false;
        while (!complete) {
            session.link().awaitConnection();
            try {
                complete = load(true);
            } catch (StoreException e) {
                if (++failures == MAX_FAILED_FIRST_READS
                        || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void stop() throws InterruptedException {
        reconciler.stop();
        end();
    }

    private void end() {
        ended = true;
        mirrors.abandonWaiters();
    }

    /**
     * Waits for a mirror that shows all that was committed before this call. The image's listeners must not call it.
     *
     * @throws StoreException if ZooKeeper stays out of reach
     */
    public Mirror catchUp() {
        CompletableFuture<Mirror> caughtUp = new CompletableFuture<>();
        catchUps.add(caughtUp);
        reconciler.wake();
        try {
            while (!ended) {
                session.link().awaitConnection();
                try {
                    return caughtUp.get(CONNECTION_CHECK_MS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException stillBusy) {
                    // Listeners may take long, as when they open many logs; only an outage ends the wait.
                }
            }
            throw new StoreException("The broker is stopping");
        } catch (InterruptedException e) {
            throw StoreException.interrupted(e);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        } finally {
            catchUps.removeIf(waiting -> waiting == caughtUp);
        }
    }

    @Override
    public CompletionStage<ClusterImage> next() {
        CompletableFuture<Mirror> caughtUp = new CompletableFuture<>();
        catchUps.add(caughtUp);
        reconciler.wake();
        return caughtUp.thenApply(Mirror::image);
    }

    private boolean follow() {
        List<CompletableFuture<Mirror>> waiting = List.copyOf(catchUps);
        if (load(!waiting.isEmpty())) {
            waiting.forEach(caughtUp -> caughtUp.complete(mirrors.latest()));
            catchUps.removeIf(CompletableFuture::isDone);
        }
        // Whatever kept the mirror from being complete has an event of its own, which wakes this thread again.
        return true;
    }

    /** Whether the latest mirror now shows all that was read. */
    private boolean load(boolean catchUp) {
        TreeWatch.Changes changes = Objects.requireNonNull(watch).poll(catchUp);
        if (changes == null) {
            return false;
        }
        MirrorBuilder.Update update = builder.apply(changes);
        mirrors.publish(
                update.mirror(), update.topics(), Sets.union(changes.changed().keySet(), changes.removed()));
        return update.complete();
    }
}
