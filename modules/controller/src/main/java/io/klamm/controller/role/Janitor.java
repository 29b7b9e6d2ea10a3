package io.klamm.controller.role;

import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** On the controller, removes the znodes that would otherwise pile up. */
public final class Janitor implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Janitor.class);
    private static final long NOTICE_LIFE_MS = Duration.ofMinutes(15).toMillis();

    /** A broker that misses more deletions than this reports the older topics' folders, and keeps them. */
    private static final int MAX_TOMBSTONES = 10_000;

    private final Controller controller;
    private final Store store;
    private final Clock clock;
    private final Scheduler scheduler;
    private Scheduler.@Nullable Cancellable chore;

    @Inject
    Janitor(Controller controller, Store store, Clock clock, Scheduler scheduler) {
        this.controller = controller;
        this.store = store;
        this.clock = clock;
        this.scheduler = scheduler;
    }

    @Override
    public Stage stage() {
        return Stage.CONTROLLER;
    }

    @Override
    public void start() {
        chore = scheduler.choreEvery(NOTICE_LIFE_MS, this::sweep);
    }

    @Override
    public void stop() {
        if (chore != null) {
            chore.cancel();
        }
    }

    private void sweep() {
        if (!controller.isActive()) {
            return;
        }
        try {
            Stream<Map.Entry<String, Znode>> notices = Stream.of(
                            Znodes.CONFIG_CHANGES, Znodes.LITERAL_ACL_CHANGES, Znodes.PREFIXED_ACL_CHANGES)
                    .flatMap(parent -> store.children(parent).entrySet().stream())
                    .filter(notice -> clock.wallMs() - notice.getValue().createdMs() >= NOTICE_LIFE_MS);
            Stream<Map.Entry<String, Znode>> tombstones = store.children(Znodes.TOMBSTONES).entrySet().stream()
                    .sorted(Comparator.comparingLong(
                            tombstone -> -tombstone.getValue().createdZxid()))
                    .skip(MAX_TOMBSTONES);
            store.commitInOrder(
                    List.of(),
                    Stream.concat(notices, tombstones)
                            .map(old -> List.of(Write.delete(old.getKey())))
                            .toList());
        } catch (StoreException e) {
            LOG.info("Old znodes stay until the next sweep: {}", e.getMessage());
        }
    }
}
