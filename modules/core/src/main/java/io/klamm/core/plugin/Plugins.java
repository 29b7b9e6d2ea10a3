package io.klamm.core.plugin;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.config.PluginConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.text.UserText;
import jakarta.inject.Inject;
import java.lang.reflect.InvocationTargetException;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.Reconfigurable;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.Monitorable;
import org.apache.kafka.common.metrics.internals.PluginMetricsImpl;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the plug-ins that were written for Kafka, and gives them what Kafka gives every one: the broker's settings,
 * the cluster's id, changes of the keys that they are {@link Reconfigurable} for, and a close at the end. It finds
 * classes as the thread that wired the broker does. Any thread may call it, from {@code Stage.IMAGE} on.
 */
public final class Plugins implements Service, LiveConfig.Guard {
    private static final Logger LOG = LoggerFactory.getLogger(Plugins.class);

    private final LiveConfig config;
    private final LocalBroker local;
    private final ClassLoader loader = Utils.getContextOrKafkaClassLoader();
    private final Monitors monitors = new Monitors();
    private final Deque<Plugin<?>> running = new ConcurrentLinkedDeque<>();

    /** A plug-in has at most two tasks at a time, so none waits for another that is slow. */
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("klamm-plugin-care-%d")
            .setDaemon(true)
            .build());

    @Inject
    public Plugins(LiveConfig config, LocalBroker local) {
        this.config = config;
        this.local = local;
    }

    @Override
    public Stage stage() {
        return Stage.THREADS;
    }

    @Override
    public void start() {
        config.current()
                .plugins()
                .all()
                .forEach(choice -> PluginFolders.requireInOneFolder(loader, choice.className()));
        config.guard(this);
        config.watch(BrokerConfig::originals, changed -> running.forEach(plugin -> plugin.follow(withId(changed))));
    }

    @Override
    public void stop() throws InterruptedException {
        running.forEach(Plugin::close);
        monitors.close();
        threads.shutdownNow();
        threads.awaitTermination(1, TimeUnit.SECONDS);
    }

    /**
     * Returns it configured. It may block.
     *
     * @throws BootException that names the class and the cause
     */
    public <T extends Configurable> Plugin<T> load(PluginConfig.Choice choice, Class<T> type) {
        Map<String, String> settings = withId(config.current().originals());
        Plugin<T> plugin = new Plugin<>(choice, instantiate(choice, type), settings, threads, running::remove);
        try {
            plugin.run(own -> {
                own.configure(new HashMap<>(settings));
                if (own instanceof Monitorable monitorable) {
                    PluginMetricsImpl metrics = monitors.open(
                            choice, own.getClass(), config.current().metrics());
                    plugin.closeWith(metrics);
                    monitorable.withPluginMetrics(metrics);
                }
                if (own instanceof ClusterResourceListener listener) {
                    listener.onUpdate(new ClusterResource(local.clusterId()));
                }
            });
        } catch (Exception | LinkageError | ServiceConfigurationError e) {
            plugin.close();
            throw plugin.failedToStart(e);
        }
        running.push(plugin);
        // The settings may have changed meanwhile.
        plugin.follow(withId(config.current().originals()));
        LOG.info("{} is loaded", plugin);
        return plugin;
    }

    /** Those that the running plug-ins keep of themselves. */
    public Set<KafkaMetric> metrics() {
        return monitors.all();
    }

    /**
     * Makes no instance.
     *
     * @throws BootException if the class is missing, or is no {@code type}
     */
    public <T> Class<? extends T> find(PluginConfig.Choice choice, Class<T> type) {
        return find(loader, choice, type);
    }

    /**
     * Finds out what can be known of a class without running its code.
     *
     * @throws BootException if it is missing, is no {@code type}, or has members of classes that are missing
     */
    public static void probe(ClassLoader loader, PluginConfig.Choice choice, Class<?> type) {
        try {
            Class<?> found = find(loader, choice, type);
            // Listing the members resolves the classes that they name.
            var unused = List.of(found.getConstructors(), found.getDeclaredMethods(), found.getDeclaredFields());
        } catch (LinkageError e) {
            throw refusal(choice, "cannot be loaded", e);
        }
    }

    private static <T> Class<? extends T> find(ClassLoader loader, PluginConfig.Choice choice, Class<T> type) {
        Class<?> found = PluginFolders.find(loader, choice);
        if (!type.isAssignableFrom(found)) {
            throw new BootException(subject(choice) + ", which does not implement " + type.getName() + ".");
        }
        return found.asSubclass(type);
    }

    private <T> T instantiate(PluginConfig.Choice choice, Class<T> type) {
        Class<? extends T> found = find(choice, type);
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(found.getClassLoader() instanceof FolderLoader own ? own : loader);
        try {
            return found.getConstructor().newInstance();
        } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
            throw new BootException(
                    subject(choice) + ", which is no public class with a public constructor without parameters.", e);
        } catch (InvocationTargetException | LinkageError e) {
            throw refusal(choice, "failed to start", e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private Map<String, String> withId(Map<String, String> originals) {
        Map<String, String> settings = new HashMap<>(originals);
        settings.put("broker.id", Integer.toString(local.id()));
        return settings;
    }

    @Override
    public boolean takes(String name) {
        return running.stream().anyMatch(plugin -> plugin.reconfigurableKeys().contains(name));
    }

    /** What another tool has stored is checked by each plug-in on a thread of its own, as it follows. */
    @Override
    public Optional<String> objection(BrokerConfig current, BrokerConfig proposed, Set<String> named) {
        return named.isEmpty()
                ? Optional.empty()
                : running.stream()
                        .flatMap(plugin -> plugin.objection(withId(proposed.originals())).stream())
                        .findFirst();
    }

    static BootException refusal(PluginConfig.Choice choice, String what, Throwable failure) {
        return new BootException(subject(choice) + ", which " + what + ": " + Causes.of(failure) + ".", failure);
    }

    static String subject(PluginConfig.Choice choice) {
        return choice.key() + " names " + UserText.quote(choice.className());
    }
}
