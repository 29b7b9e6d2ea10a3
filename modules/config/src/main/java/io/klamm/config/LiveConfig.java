package io.klamm.config;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import io.klamm.config.key.Deletion;
import io.klamm.config.key.Keys;
import io.klamm.config.layer.DynamicLayer;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Layer;
import io.klamm.config.layer.SealedSecrets;
import io.klamm.config.layer.Setting;
import io.klamm.config.layer.Settings;
import io.klamm.config.value.BadValueException;
import io.klamm.config.value.Quote;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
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
        /** A sentence that names the key and the cause. It is asked off the event loops, so it may try a port.
         *
         * @param named the keys that a request sets, perhaps to what they were
         */
        Optional<String> objection(BrokerConfig current, BrokerConfig proposed, Set<String> named);

        /** Whether {@code name}, which is no key of the broker's, is one that a plug-in takes at run time. */
        default boolean takes(String name) {
            return false;
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(LiveConfig.class);

    private final BrokerConfig atStart;
    private final DynamicLayer clusterLayer;
    private final DynamicLayer brokerLayer;
    private final List<BiConsumer<BrokerConfig, BrokerConfig>> watchers = new CopyOnWriteArrayList<>();
    private final List<Guard> guards = new CopyOnWriteArrayList<>();
    private volatile BrokerConfig current;

    /** What is in force of each dynamic layer, with secrets in the clear. */
    private Map<DynamicLayer, Map<String, String>> dynamic;

    public LiveConfig(BrokerConfig atStart) {
        this.atStart = atStart;
        current = atStart;
        SealedSecrets secrets = new SealedSecrets(atStart.settings());
        clusterLayer = new DynamicLayer(Layer.CLUSTER_DEFAULT, secrets);
        brokerLayer = new DynamicLayer(Layer.PER_BROKER, secrets);
        dynamic = Map.of(clusterLayer, Map.of(), brokerLayer, Map.of());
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
     * Puts in force what the two znodes hold, and tells the watchers. Any tool may have written them: a value that
     * cannot be used is reported, and that key's last good one stays.
     */
    public synchronized void apply(
            Map<String, String> clusterDefault, Map<String, String> perBroker, Consumer<String> report) {
        Map<DynamicLayer, Map<String, String>> wanted = Map.of(
                clusterLayer, usable(clusterLayer, clusterDefault, report),
                brokerLayer, usable(brokerLayer, perBroker, report));
        BrokerConfig before = current;
        try {
            requireHonoured(wanted, Set.of());
            dynamic = wanted;
        } catch (InvalidConfigException together) {
            wanted.forEach((layer, texts) -> applyOneByOne(layer, texts, report));
        }
        boolean inDoubt = Deletion.isInDoubt(clusterDefault, dynamicOf(clusterLayer))
                || Deletion.isInDoubt(perBroker, dynamicOf(brokerLayer));
        if (inDoubt) {
            report.accept("retention and compaction wait until that is put right");
        }
        current = assemble(dynamic).keepingAll(inDoubt);
        if (!PluginConfig.hasThirdParty(current.plugins().all())) {
            dynamic.forEach((layer, texts) ->
                    texts.forEach((name, text) -> layer.objection(name, text).ifPresent(report)));
        }
        for (BiConsumer<BrokerConfig, BrokerConfig> watcher : watchers) {
            try {
                watcher.accept(before, current);
            } catch (RuntimeException e) {
                LOG.error("A subsystem could not follow a change of settings", e);
            }
        }
    }

    /**
     * What a znode that holds {@code stored} must hold after {@code changes}. Nothing is put in force.
     *
     * @param perBroker whether it is this broker's znode, rather than that of the cluster's default
     * @throws InvalidConfigException if the result would not be valid, or a guard objects
     */
    public synchronized Map<String, String> propose(
            boolean perBroker, Map<String, String> stored, List<ConfigChange> changes) {
        DynamicLayer layer = perBroker ? brokerLayer : clusterLayer;
        Map<String, String> toStore = new TreeMap<>(stored);
        Map<String, String> texts = usable(layer, stored, alreadyReported -> {});
        Findings findings = new Findings();
        // A plug-in that this request brings cannot be asked yet which keys it takes.
        boolean addsPlugin = changes.stream()
                .anyMatch(change -> PluginConfig.namesClasses(change.name())
                        && !change.value().isBlank());
        for (ConfigChange change : changes) {
            String name = change.name();
            Optional<String> text = change.applyTo(
                    Keys.dynamic(name), () -> texts.getOrDefault(name, atStart.textOf(name, dynamicOf(clusterLayer))));
            texts.remove(name);
            toStore.remove(name);
            boolean forPlugin = DynamicLayer.mayBeForPlugin(name)
                    && (addsPlugin
                            || dynamicOf(layer).containsKey(name)
                            || guards.stream().anyMatch(guard -> guard.takes(name)));
            text.ifPresent(value -> layer.objection(name, value)
                    .filter(unknown -> !forPlugin)
                    .or(() -> resizeObjection(name, value))
                    .ifPresentOrElse(cause -> findings.error("", cause), () -> {
                        texts.put(name, value);
                        store(layer, name, value, toStore, findings);
                    }));
        }
        InvalidConfigException.throwIfAny(findings);
        requireHonoured(
                with(layer, texts), changes.stream().map(ConfigChange::name).collect(toSet()));
        return toStore;
    }

    /** This broker's znode, with the secrets that {@code password.encoder.old.secret} opens sealed anew. */
    public Map<String, String> resealed(Map<String, String> perBroker) {
        return brokerLayer.resealed(perBroker);
    }

    private static void store(
            DynamicLayer layer, String name, String text, Map<String, String> toStore, Findings findings) {
        try {
            toStore.put(name, layer.toStored(name, text));
        } catch (BadValueException e) {
            findings.error("", Quote.oneLine(name) + " is set; " + e.getMessage());
        }
    }

    /** As in Kafka, one request may at most halve or double a thread count. */
    private Optional<String> resizeObjection(String name, String text) {
        Integer now = Keys.THREAD_COUNTS.contains(name) ? Ints.tryParse(current.textOf(name, Map.of())) : null;
        long wanted = now == null ? 0 : Long.parseLong(text.trim());
        return now == null || now == 0 || (wanted >= now / 2 && wanted <= 2L * now)
                ? Optional.empty()
                : Optional.of(name + " is " + wanted
                        + "; a thread count must stay between half and double the current value, " + now);
    }

    private Map<String, String> usable(DynamicLayer layer, Map<String, String> stored, Consumer<String> report) {
        Map<String, String> usable = new HashMap<>(Maps.filterKeys(dynamicOf(layer), stored::containsKey));
        stored.forEach((name, storedText) -> {
            Optional<String> text = layer.fromStored(name, storedText);
            Optional<String> objection = text.isEmpty()
                    ? Optional.of(Quote.oneLine(name) + " is a secret that password.encoder.secret does not open")
                    : layer.objection(name, text.get()).filter(unknown -> !DynamicLayer.mayBeForPlugin(name));
            objection.ifPresentOrElse(report, () -> usable.put(name, text.orElseThrow()));
        });
        return usable;
    }

    private void applyOneByOne(DynamicLayer layer, Map<String, String> wanted, Consumer<String> report) {
        for (String name :
                new TreeSet<>(Sets.union(wanted.keySet(), dynamicOf(layer).keySet()))) {
            Map<String, String> texts = new HashMap<>(dynamicOf(layer));
            texts.compute(name, (same, old) -> wanted.get(name));
            try {
                Map<DynamicLayer, Map<String, String>> layers = with(layer, texts);
                requireHonoured(layers, Set.of());
                dynamic = layers;
            } catch (InvalidConfigException e) {
                e.errors().forEach(report);
            }
        }
    }

    private BrokerConfig assemble(Map<DynamicLayer, Map<String, String>> layers) {
        List<Setting> written = new ArrayList<>(atStart.settings().written());
        layers.forEach((layer, texts) -> written.addAll(layer.settingsOf(texts)));
        Findings findings = new Findings();
        return atStart.with(new Settings(written, findings), findings);
    }

    private void requireHonoured(Map<DynamicLayer, Map<String, String>> layers, Set<String> named) {
        BrokerConfig proposed = assemble(layers);
        Findings findings = new Findings();
        guards.forEach(
                guard -> guard.objection(current, proposed, named).ifPresent(cause -> findings.error("", cause)));
        InvalidConfigException.throwIfAny(findings);
    }

    private Map<DynamicLayer, Map<String, String>> with(DynamicLayer layer, Map<String, String> texts) {
        Map<DynamicLayer, Map<String, String>> layers = new HashMap<>(dynamic);
        layers.put(layer, texts);
        return layers;
    }

    private Map<String, String> dynamicOf(DynamicLayer layer) {
        return dynamic.getOrDefault(layer, Map.of());
    }
}
