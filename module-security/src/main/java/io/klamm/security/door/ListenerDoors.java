package io.klamm.security.door;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.klamm.config.BrokerConfig;
import io.klamm.config.Listener;
import io.klamm.config.LiveConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.security.Door;
import io.klamm.core.security.Doors;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.Images;
import io.klamm.security.scram.ScramCallbacks;
import jakarta.inject.Inject;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLEngine;
import javax.security.sasl.SaslException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the listeners' doors, and keeps them as the settings and the key stores say. Its monitor orders changes. */
public final class ListenerDoors implements Doors, Service, LiveConfig.Guard {
    private static final Logger LOG = LoggerFactory.getLogger(ListenerDoors.class);
    private static final int MAX_WAITING_HANDSHAKES = 2_000;
    private static final long STORE_CHECK_MS = Duration.ofMinutes(1).toMillis();
    private static final long EXPIRY_CHECK_MS = Duration.ofDays(1).toMillis();
    private static final Duration EXPIRY_NOTICE = Duration.ofDays(30);

    private final LiveConfig config;
    private final Images images;
    private final LocalBroker local;
    private final ScramCallbacks.Factory scram;
    private final Clock clock;
    private final Scheduler scheduler;
    private final ThreadPoolExecutor threads;
    private final SecurityProviders providers = new SecurityProviders();
    private final Map<String, SecuredDoor> doors = new ConcurrentHashMap<>();
    private final List<Scheduler.Cancellable> chores = new ArrayList<>();
    private Images.@Nullable Subscription subscription;

    @Inject
    ListenerDoors(
            LiveConfig config,
            Images images,
            LocalBroker local,
            ScramCallbacks.Factory scram,
            Clock clock,
            Scheduler scheduler) {
        this.config = config;
        this.images = images;
        this.local = local;
        this.scram = scram;
        this.clock = clock;
        this.scheduler = scheduler;
        int count = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        threads = new ThreadPoolExecutor(
                count,
                count,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(MAX_WAITING_HANDSHAKES),
                new ThreadFactoryBuilder()
                        .setNameFormat("klamm-handshake-%d")
                        .setDaemon(true)
                        .build());
        threads.allowCoreThreadTimeOut(true);
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    /** It starts after the dynamic settings have subscribed, so an image has changed them by the time it comes here. */
    @Override
    public void start() {
        providers.add(config.current().originals());
        config.guard(this);
        subscription = images.subscribe((image, delta) -> {
            // A store's location that is set again is the same text in a new znode.
            if (image.brokerConfig(local.id()) != delta.previous().brokerConfig(local.id())) {
                refresh();
            }
        });
        chores.add(scheduler.choreEvery(STORE_CHECK_MS, this::refresh));
        chores.add(
                scheduler.choreEvery(EXPIRY_CHECK_MS, () -> doors.values().forEach(door -> warnOfExpiry(door.locks))));
    }

    @Override
    public void stop() {
        if (subscription != null) {
            subscription.cancel();
        }
        chores.forEach(Scheduler.Cancellable::cancel);
        threads.shutdownNow();
        doors.values().forEach(Door::close);
        providers.remove();
    }

    @Override
    public synchronized Door open(Listener listener) {
        DoorSettings settings = DoorSettings.of(listener, config.current());
        if (listener.protocol() == SecurityProtocol.PLAINTEXT
                && !settings.texts().containsKey("principal.builder.class")) {
            return new OpenDoor();
        }
        SecuredDoor door = new SecuredDoor(
                Locks.of(settings, scram), this, config.current().security(), threads, clock);
        doors.put(listener.name(), door);
        warnOfExpiry(door.locks);
        return door;
    }

    @Override
    public @Nullable SSLEngine engineTowards(String host, int port) {
        Locks locks = betweenBrokers();
        Tls tls = locks == null ? null : locks.tls();
        return tls == null ? null : tls.towards(host, port);
    }

    @Override
    public @Nullable OwnLogin loginTowards(String host) throws SaslException {
        Locks locks = betweenBrokers();
        if (locks == null || !locks.settings().usesSasl()) {
            return null;
        }
        String name = locks.settings()
                .texts()
                .getOrDefault("sasl.mechanism.inter.broker.protocol", SaslConfigs.GSSAPI_MECHANISM);
        return requireNonNull(locks.mechanisms().get(name), "The mechanism between brokers is enabled")
                .loginTowards(host);
    }

    /** The secured doors that are open, by listener. */
    Map<String, SecuredDoor> serving() {
        return Maps.filterValues(doors, door -> !door.closed);
    }

    /** A door that has closed still says how to dial, or a stopping broker would dial in plain text. */
    private @Nullable Locks betweenBrokers() {
        SecuredDoor door = doors.get(config.current().network().interBrokerListenerName());
        return door == null ? null : door.locks;
    }

    @Override
    public List<X509Certificate> presentedBy(String listener) {
        return tlsOf(listener).map(Tls::certificates).orElse(List.of());
    }

    @Override
    public List<X509Certificate> trustedBy(String listener) {
        return tlsOf(listener).map(Tls::trusted).orElse(List.of());
    }

    private Optional<Tls> tlsOf(String listener) {
        return Optional.ofNullable(doors.get(listener)).map(door -> door.locks.tls());
    }

    @Override
    public Executor handshakeThreads() {
        return threads;
    }

    @Override
    public synchronized Optional<String> objection(BrokerConfig current, BrokerConfig proposed, Set<String> named) {
        for (Listener listener : proposed.network().listeners()) {
            SecuredDoor door = current.network().listeners().contains(listener) ? doors.get(listener.name()) : null;
            DoorSettings settings = DoorSettings.of(listener, proposed);
            if (!current.network().listeners().contains(listener)
                    || !settings.hasSameTexts(
                            DoorSettings.of(listener, current),
                            door == null ? Set.of() : door.locks.reconfigurableKeys())
                    || settings.isStoreAmong(named)) {
                try {
                    replacement(settings, door == null ? null : door.locks).close();
                } catch (BootException e) {
                    return Optional.of(String.valueOf(e.getMessage()));
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean takes(String name) {
        return doors.values().stream()
                .map(door -> door.locks)
                .anyMatch(locks -> locks.settings().isOneOf(name, locks.reconfigurableKeys()));
    }

    private synchronized void refresh() {
        for (SecuredDoor door : doors.values()) {
            DoorSettings settings = DoorSettings.of(door.tried.listener(), config.current());
            if (door.closed
                    || (settings.hasSameTexts(door.tried, door.locks.reconfigurableKeys())
                            && settings.stores().equals(door.tried.stores()))) {
                continue;
            }
            door.tried = settings;
            try {
                Locks before = door.locks;
                door.locks = replacement(settings, before);
                before.close();
                LOG.info(
                        "Listener {} uses its new security settings for new connections",
                        settings.listener().name());
                warnOfExpiry(door.locks);
            } catch (BootException e) {
                LOG.error("{} The listener goes on as it was.", e.getMessage());
            }
        }
    }

    private Locks replacement(DoorSettings settings, @Nullable Locks serving) {
        Locks next = Locks.of(settings, scram);
        Tls tls = next.tls();
        Tls before = serving == null ? null : serving.tls();
        try {
            if (tls != null && before != null) {
                tls.requireFitToReplace(before, clock.wallMs());
            }
            return next;
        } catch (KafkaException e) {
            next.close();
            throw Locks.refusal(settings, "new certificate", e);
        }
    }

    private void warnOfExpiry(Locks locks) {
        Tls tls = locks.tls();
        for (X509Certificate certificate : tls == null ? List.<X509Certificate>of() : tls.certificates()) {
            Instant end = certificate.getNotAfter().toInstant();
            if (end.minus(EXPIRY_NOTICE).toEpochMilli() <= clock.wallMs()) {
                LOG.warn(
                        "The certificate {} of listener {} is valid only until {}",
                        UserText.quote(certificate.getSubjectX500Principal().getName()),
                        locks.settings().listener().name(),
                        end);
            }
        }
    }
}
