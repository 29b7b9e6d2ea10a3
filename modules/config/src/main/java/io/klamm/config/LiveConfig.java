package io.klamm.config;

import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Layer;
import io.klamm.config.layer.Origin;
import io.klamm.config.layer.Setting;
import io.klamm.config.value.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The settings of a running broker: those it started with, under those stored in ZooKeeper. Its monitor orders changes. */
public final class LiveConfig {
    /** Lets a subsystem refuse a change that it could not honour, before the change is stored. */
    public interface Guard {
        /** A sentence that names the key and the cause. It is asked off the event loops, so it may try a port. */
        Optional<String> objection(BrokerConfig current, BrokerConfig proposed);
    }

    private static final Logger LOG = LoggerFactory.getLogger(LiveConfig.class);
    private static final Origin CLUSTER_DEFAULT = new Origin(Layer.CLUSTER_DEFAULT, "", Syntax.STORED);
    private static final Origin PER_BROKER = new Origin(Layer.PER_BROKER, "", Syntax.STORED);

    private final BrokerConfig atStart;
    private final List<BiConsumer<BrokerConfig, BrokerConfig>> watchers = new CopyOnWriteArrayList<>();
    private final List<Guard> guards = new CopyOnWriteArrayList<>();
    private volatile BrokerConfig current;

    public LiveConfig(BrokerConfig atStart) {
        this.atStart = atStart;
        current = atStart;
    }

    public BrokerConfig current() {
        return current;
    }

    /**
     * Calls {@code onChange} after each change that makes {@code view} unequal to what it was, one change at a time, on
     * the thread that applies it. Watch first and read {@link #current} second, so that no change falls between.
     */
    public <V> void watch(Function<BrokerConfig, V> view, Consumer<V> onChange) {
        watchers.add((before, after) -> {
            V next = view.apply(after);
            if (!next.equals(view.apply(before))) {
                onChange.accept(next);
            }
        });
    }

    public void guard(Guard guard) {
        guards.add(guard);
    }

    /**
     * Replaces both dynamic layers, and tells the watchers.
     *
     * @throws InvalidConfigException if the result would not be valid or a guard objects; nothing has changed then
     */
    public synchronized void apply(Map<String, String> clusterDefault, Map<String, String> perBroker) {
        BrokerConfig before = current;
        Findings findings = new Findings();
        List<Setting> written = new ArrayList<>(atStart.settings().written());
        written.addAll(Setting.allOf(clusterDefault, CLUSTER_DEFAULT));
        written.addAll(Setting.allOf(perBroker, PER_BROKER));
        BrokerConfig after = BrokerConfig.checked(written, findings);
        guards.forEach(guard -> guard.objection(before, after).ifPresent(cause -> findings.error("", cause)));
        InvalidConfigException.throwIfAny(findings);
        current = after;
        for (BiConsumer<BrokerConfig, BrokerConfig> watcher : watchers) {
            try {
                watcher.accept(before, after);
            } catch (RuntimeException e) {
                LOG.error("A subsystem could not follow a change of settings", e);
            }
        }
    }
}
