package io.klamm.core.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import io.klamm.config.PluginConfig;
import io.klamm.core.lifecycle.BootException;
import java.io.Closeable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.Reconfigurable;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.server.quota.ClientQuotaCallback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One running instance of a class that was written for Kafka. Any thread may use it.
 *
 * @param <T> its interface in {@code kafka-clients}
 */
public final class Plugin<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Plugin.class);
    private static final long CLOSE_SECONDS = 10;

    private final PluginConfig.Choice choice;
    private final T instance;
    private final Executor threads;
    private final Executor changes;
    private final Consumer<Plugin<?>> onClose;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** The settings that it has yet to be told of. Later ones take their place. */
    private final AtomicReference<@Nullable Map<String, String>> pending = new AtomicReference<>();

    private volatile Map<String, String> settings;
    private volatile @Nullable Closeable companion;

    Plugin(
            PluginConfig.Choice choice,
            T instance,
            Map<String, String> settings,
            Executor threads,
            Consumer<Plugin<?>> onClose) {
        this.choice = choice;
        this.instance = instance;
        this.settings = settings;
        this.threads = threads;
        this.onClose = onClose;
        changes = MoreExecutors.newSequentialExecutor(threads);
    }

    /** Calls it with its own class loader as the thread's, where its libraries look for their classes. */
    public <R extends @Nullable Object> R call(Function<T, R> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        if (instance.getClass().getClassLoader() instanceof FolderLoader own) {
            thread.setContextClassLoader(own);
        }
        try {
            return work.apply(instance);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** Like {@link #call}. */
    public void run(Consumer<T> work) {
        call(own -> {
            work.accept(own);
            return own;
        });
    }

    /** For a failure of the plug-in during its start. */
    public BootException failedToStart(Throwable cause) {
        return Plugins.refusal(choice, "failed to start", cause);
    }

    void closeWith(Closeable companion) {
        this.companion = companion;
    }

    Set<String> reconfigurableKeys() {
        return instance instanceof Reconfigurable own
                ? call(same -> requireNonNullElse(own.reconfigurableConfigs(), Set.of()))
                : Set.of();
    }

    /** It may block. */
    Optional<String> objection(Map<String, String> proposed) {
        try {
            if (instance instanceof Reconfigurable own && isChangedBy(proposed)) {
                run(same -> own.validateReconfiguration(new HashMap<>(proposed)));
            }
            return Optional.empty();
        } catch (Exception | LinkageError e) {
            return Optional.of(this + " refuses the change: " + requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    /** Returns at once. */
    void follow(Map<String, String> next) {
        if (instance instanceof Reconfigurable own && pending.getAndSet(next) == null) {
            changes.execute(() -> reconfigure(own, requireNonNull(pending.getAndSet(null))));
        }
    }

    private void reconfigure(Reconfigurable own, Map<String, String> next) {
        try {
            if (!closed.get() && isChangedBy(next)) {
                run(same -> {
                    own.validateReconfiguration(new HashMap<>(next));
                    own.reconfigure(new HashMap<>(next));
                });
                settings = next;
            }
        } catch (Exception | LinkageError e) {
            LOG.error("{} could not follow a change of its settings", this, e);
        }
    }

    private boolean isChangedBy(Map<String, String> next) {
        return reconfigurableKeys().stream().anyMatch(key -> !Objects.equals(settings.get(key), next.get(key)));
    }

    /** Waits at most ten seconds, and logs a failure. A second call does nothing. */
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        onClose.accept(this);
        Future<?> closing = CompletableFuture.runAsync(() -> run(Plugin::closeInstance), threads);
        try {
            Uninterruptibles.getUninterruptibly(closing, CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            LOG.warn("{} did not close cleanly", this, e.getCause());
        } catch (TimeoutException e) {
            LOG.warn("{} has not closed after {} s", this, CLOSE_SECONDS);
        }
        Utils.closeQuietly(companion, "a plug-in's metrics");
    }

    private static void closeInstance(Object instance) {
        try {
            if (instance instanceof AutoCloseable closeable) {
                closeable.close();
            } else if (instance instanceof ClientQuotaCallback callback) {
                callback.close();
            }
        } catch (Exception e) {
            throw new CompletionException(e);
        }
    }

    /** As a sentence's subject. */
    @Override
    public String toString() {
        return "The plug-in " + choice.className() + " (" + choice.key() + ")";
    }
}
