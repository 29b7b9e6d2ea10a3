package io.klamm.quota.callback;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.MoreExecutors;
import io.klamm.config.LiveConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.plugin.Plugin;
import io.klamm.core.plugin.Plugins;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.core.time.PluginThreads;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.quota.rule.Entity;
import io.klamm.quota.rule.Kind;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.server.quota.ClientQuotaCallback;
import org.apache.kafka.server.quota.ClientQuotaType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Lets {@code client.quota.callback.class} say which clients share a quota and how large it is, and tells it of the
 * stored quotas and of the cluster. Any thread may call it.
 */
public final class QuotaCallback implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(QuotaCallback.class);
    private static final int MAX_KNOWN_LIMITS = 10_000;
    private static final Map<Kind, ClientQuotaType> TYPES = Map.of(
            Kind.PRODUCE, ClientQuotaType.PRODUCE,
            Kind.FETCH, ClientQuotaType.FETCH,
            Kind.THREAD_TIME, ClientQuotaType.REQUEST,
            Kind.MUTATIONS, ClientQuotaType.CONTROLLER_MUTATION);

    /** Clients with equal {@code tags} draw on the same quota. */
    public record Allotment(Map<String, String> tags, double value) {}

    private record Sharers(ClientQuotaType type, Map<String, String> tags) {}

    private final LiveConfig config;
    private final Plugins plugins;
    private final Images images;
    private final LocalBroker local;
    private final Executor inTurn;
    private final RateLimitedLog failures;
    private final AtomicLong edition = new AtomicLong();
    private final AtomicReference<@Nullable ClusterImage> untold = new AtomicReference<>();
    private volatile Cache<Sharers, Optional<Double>> limits = noLimits();
    private volatile @Nullable Plugin<ClientQuotaCallback> plugin;
    private Images.@Nullable Subscription subscription;

    @Inject
    QuotaCallback(
            LiveConfig config, Plugins plugins, Images images, LocalBroker local, PluginThreads threads, Clock clock) {
        this.config = config;
        this.plugins = plugins;
        this.images = images;
        this.local = local;
        inTurn = MoreExecutors.newSequentialExecutor(threads);
        failures = new RateLimitedLog(LOG, Level.ERROR, clock);
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        config.current().plugins().quotaCallback().ifPresent(choice -> {
            plugin = plugins.load(choice, ClientQuotaCallback.class);
            subscription = images.subscribe((image, delta) -> {
                if (untold.getAndSet(image) == null) {
                    inTurn.execute(this::tellOfCluster);
                }
            });
        });
    }

    @Override
    public void stop() {
        if (subscription != null) {
            subscription.cancel();
        }
    }

    public boolean isPlugged() {
        return plugin != null;
    }

    /** Rises whenever a limit may have changed. */
    public long edition() {
        return edition.get();
    }

    /** Null for no limit. A callback that throws sets none, since a client's every request would otherwise fail. */
    public @Nullable Allotment find(Kind kind, KafkaPrincipal principal, String clientId) {
        ClientQuotaType type = requireNonNull(TYPES.get(kind));
        try {
            return requireNonNull(plugin).<@Nullable Allotment>call(own -> {
                if (own.quotaResetRequired(type)) {
                    forgetLimits();
                }
                Map<String, String> tags = own.quotaMetricTags(type, principal, clientId);
                return limits.asMap()
                        .computeIfAbsent(
                                new Sharers(type, new HashMap<>(tags)),
                                same -> Optional.ofNullable(own.quotaLimit(type, tags)))
                        .filter(limit -> limit >= 0 && limit < (double) Long.MAX_VALUE)
                        .map(limit -> new Allotment(tags, limit))
                        .orElse(null);
            });
        } catch (Exception | LinkageError e) {
            failures.log("{} failed, so a request is not limited", requireNonNull(plugin), e);
            return null;
        }
    }

    /** Tells of one entity's stored quotas, as they were and as they are. */
    public void changed(Entity entity, Map<Kind, Double> before, Map<Kind, Double> after) {
        if (!isPlugged()) {
            return;
        }
        TYPES.forEach((kind, type) -> {
            Double value = after.get(kind);
            if (!Objects.equals(value, before.get(kind))) {
                tell(own -> {
                    if (value == null) {
                        own.removeQuota(type, QuotaEntity.of(entity));
                    } else {
                        own.updateQuota(type, QuotaEntity.of(entity), value);
                    }
                    return true;
                });
            }
        });
    }

    @SuppressWarnings("removal") // Callbacks that were written for Kafka with ZooKeeper rely on it.
    private void tellOfCluster() {
        String listener = config.current().network().interBrokerListenerName();
        Cluster cluster = Clusters.of(requireNonNull(untold.getAndSet(null)), local.clusterId(), listener);
        tell(own -> own.updateClusterMetadata(cluster));
    }

    private void tell(Function<ClientQuotaCallback, Boolean> changesLimits) {
        try {
            if (requireNonNull(plugin).call(changesLimits)) {
                forgetLimits();
            }
        } catch (Exception | LinkageError e) {
            failures.log("{} could not follow a change", requireNonNull(plugin), e);
        }
    }

    /** A new cache, since an answer that is on its way into the old one may be outdated. */
    private void forgetLimits() {
        limits = noLimits();
        edition.incrementAndGet();
    }

    private static Cache<Sharers, Optional<Double>> noLimits() {
        return CacheBuilder.newBuilder().maximumSize(MAX_KNOWN_LIMITS).build();
    }
}
