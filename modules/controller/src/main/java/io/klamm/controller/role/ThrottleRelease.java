package io.klamm.controller.role;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.klamm.config.ThrottleNames;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.mirror.ImageLoader;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * On the controller, removes the throttle of a reassignment that has ended, from the topics that ask for that with
 * {@code klamm.throttle.ends.with.move}. So the throttle goes even if nobody is left to verify the reassignment.
 */
public final class ThrottleRelease implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(ThrottleRelease.class);
    private static final long PAUSE_MS = 1_000;

    private final Controller controller;
    private final Store store;
    private final Mirrors mirrors;
    private final ImageLoader loader;
    private final Scheduler scheduler;

    /** The topics that have the key. */
    private final Set<String> asking = ConcurrentHashMap.newKeySet();

    /** Its monitor guards these. The chore runs only while a topic has the key. */
    private Scheduler.@Nullable Cancellable chore;

    private boolean stopped;

    @Inject
    ThrottleRelease(Controller controller, Store store, Mirrors mirrors, ImageLoader loader, Scheduler scheduler) {
        this.controller = controller;
        this.store = store;
        this.mirrors = mirrors;
        this.loader = loader;
        this.scheduler = scheduler;
    }

    @Override
    public Stage stage() {
        return Stage.CONTROLLER;
    }

    @Override
    public void start() {
        mirrors.onChange((mirror, changed) -> changed.forEach(name -> note(mirror.topic(name))));
        mirrors.latest().topics().values().stream()
                .filter(ThrottleRelease::asks)
                .forEach(this::note);
    }

    @Override
    public synchronized void stop() {
        stopped = true;
        schedule();
    }

    private synchronized void schedule() {
        boolean wanted = !stopped && !asking.isEmpty();
        if (wanted && chore == null) {
            chore = scheduler.choreEvery(PAUSE_MS, this::releaseIfDue);
        } else if (!wanted && chore != null) {
            chore.cancel();
            chore = null;
        }
    }

    private void note(StoredTopic topic) {
        if (asks(topic)) {
            asking.add(topic.name());
        } else {
            asking.remove(topic.name());
        }
        schedule();
    }

    private void releaseIfDue() {
        if (!controller.isActive() || due(mirrors.latest()).isEmpty()) {
            return;
        }
        try {
            // A tool sets its lists before its rates, so a mirror from after the rates shows who needs them.
            Map<String, Znode> brokers = store.children(Znodes.BROKER_CONFIGS);
            Mirror mirror = loader.catchUp();
            List<StoredTopic> ended = due(mirror);
            List<List<Write>> steps = new ArrayList<>();
            // The rates go first: while a topic has the key, a step that failed is tried again.
            if (!ended.isEmpty()
                    && mirror.topics().values().stream()
                            .filter(ThrottleRelease::hasLists)
                            .allMatch(ended::contains)) {
                brokers.forEach((path, node) -> steps.add(withoutRates(path, node)));
            }
            ended.forEach(topic -> steps.add(withoutThrottle(topic)));
            steps.removeIf(List::isEmpty);
            if (store.commitInOrder(List.of(), steps).rejection().isEmpty()) {
                ended.forEach(topic ->
                        LOG.info("The reassignment of {} has ended, and its throttle is removed", topic.name()));
            }
        } catch (StoreException e) {
            LOG.debug("A throttle stays until the next try: {}", e.getMessage());
        }
    }

    private List<StoredTopic> due(Mirror mirror) {
        return mirror.requests().containsKey(Znodes.REASSIGNMENT_REQUEST)
                ? List.of()
                : asking.stream()
                        .map(mirror::topic)
                        .filter(topic -> asks(topic) && isAtRest(topic.assignment()))
                        .toList();
    }

    private static boolean isAtRest(@Nullable TopicNode node) {
        return node != null
                && IntStream.range(0, node.replicas().size())
                        .noneMatch(index -> node.assignment(index).isMoving());
    }

    private static boolean asks(StoredTopic topic) {
        return Boolean.parseBoolean(valueOf(topic, ThrottleNames.ENDS_WITH_MOVE));
    }

    private static boolean hasLists(StoredTopic topic) {
        return !valueOf(topic, ThrottleNames.LEADER_REPLICAS).isEmpty()
                || !valueOf(topic, ThrottleNames.FOLLOWER_REPLICAS).isEmpty();
    }

    private static String valueOf(StoredTopic topic, String key) {
        Map<String, String> config = topic.config();
        return config == null ? "" : config.getOrDefault(key, "").strip();
    }

    private static List<Write> withoutThrottle(StoredTopic topic) {
        String path = Znodes.topicConfig(topic.name());
        Map<String, String> rest =
                Maps.filterKeys(requireNonNull(topic.config()), key -> !ThrottleNames.OF_TOPIC.contains(key));
        return List.of(topic.put(path, ConfigNode.text(rest)), Write.noticeOf(path));
    }

    /** The default for all brokers is an operator's own, since the tools set each broker's rates. */
    private static List<Write> withoutRates(String path, Znode node) {
        try {
            Map<String, String> settings = new HashMap<>(ConfigNode.parse(node.text()));
            return !path.equals(Znodes.DEFAULT_BROKER_CONFIG)
                            && settings.keySet().removeAll(ThrottleNames.RATES)
                    ? List.of(Write.set(path, ConfigNode.text(settings), node.version()), Write.noticeOf(path))
                    : List.of();
        } catch (BadZnodeException reportedByTheMirror) {
            return List.of();
        }
    }
}
