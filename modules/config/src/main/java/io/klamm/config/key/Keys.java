package io.klamm.config.key;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every declared key, found among the constants of the classes in this package. */
public final class Keys {
    public static final String LISTENER_PREFIX = "listener.name.";

    /** The keys of a broker's file, by the heading that the manual gives them. */
    public static final Map<String, List<ConfigKey<?>>> BROKER_SECTIONS = brokerSections();

    public static final Map<String, ConfigKey<?>> BROKER =
            byName(BROKER_SECTIONS.values().stream().flatMap(List::stream).toList());
    public static final Map<String, ConfigKey<?>> TOPIC = byName(declaredIn(TopicKeys.class));
    public static final Map<String, ConfigKey<?>> THROTTLE = byName(declaredIn(ThrottleKeys.class));
    public static final Map<String, ConfigKey<?>> CLIENT = byName(declaredIn(ClientKeys.class));

    /** Real keys of Kafka's that steer features which Klamm does not have. */
    public static final Set<String> FOREIGN_BROKER = lines("foreign-broker-keys.txt");

    public static final Set<String> FOREIGN_TOPIC = lines("foreign-topic-keys.txt");

    /** The pools that may be resized while the broker runs. */
    public static final Set<String> THREAD_COUNTS = Stream.of(
                    NetworkKeys.NUM_IO_THREADS,
                    NetworkKeys.NUM_NETWORK_THREADS,
                    LogKeys.BACKGROUND_THREADS,
                    LogKeys.NUM_RECOVERY_THREADS_PER_DATA_DIR,
                    CleanerKeys.LOG_CLEANER_THREADS,
                    ReplicaKeys.NUM_REPLICA_FETCHERS)
            .map(ConfigKey::name)
            .collect(Collectors.toUnmodifiableSet());

    private Keys() {}

    /** As {@link #setBy}, with the keys that exist only at run time. */
    public static Optional<ConfigKey<?>> dynamic(String name) {
        return setBy(name).or(() -> Optional.ofNullable(THROTTLE.get(name)));
    }

    /** The broker key that {@code name} sets, for all listeners or for one. */
    public static Optional<ConfigKey<?>> setBy(String name) {
        if (!name.startsWith(LISTENER_PREFIX)) {
            return Optional.ofNullable(BROKER.get(name));
        }
        String scoped = name.substring(LISTENER_PREFIX.length());
        return BROKER.values().stream()
                .filter(key -> key.perListener() && scoped.endsWith("." + key.name()))
                .max(Comparator.comparingInt(key -> key.name().length()));
    }

    public static String forListener(String listener, ConfigKey<?> key) {
        return LISTENER_PREFIX + listener.toLowerCase(Locale.ROOT) + "." + key.name();
    }

    private static Map<String, List<ConfigKey<?>>> brokerSections() {
        Map<String, List<ConfigKey<?>>> sections = new LinkedHashMap<>();
        sections.put("Listeners", declaredIn(ListenerKeys.class));
        sections.put("Connections and threads", declaredIn(NetworkKeys.class));
        sections.put("Logs", declaredIn(LogKeys.class));
        sections.put("Compaction", declaredIn(CleanerKeys.class));
        sections.put("Replication", declaredIn(ReplicaKeys.class));
        sections.put("Topics and leadership", declaredIn(ControllerKeys.class));
        sections.put("Identity and quorum", declaredIn(MetadataKeys.class));
        sections.put("ZooKeeper", declaredIn(ZooKeeperKeys.class));
        sections.put("Consumer groups", declaredIn(GroupKeys.class));
        sections.put("Transactions", declaredIn(TxnKeys.class));
        sections.put("Authorization, tokens and secrets", declaredIn(SecurityKeys.class));
        sections.put("TLS", declaredIn(TlsKeys.class));
        sections.put("SASL", declaredIn(SaslKeys.class));
        sections.put("Quotas", declaredIn(QuotaKeys.class));
        sections.put("Metrics", declaredIn(MetricsKeys.class));
        sections.put("Console", declaredIn(ConsoleKeys.class));
        sections.put("Plug-ins", declaredIn(PluginKeys.class));
        return Collections.unmodifiableMap(sections);
    }

    private static List<ConfigKey<?>> declaredIn(Class<?> holder) {
        List<ConfigKey<?>> keys = new ArrayList<>();
        for (Field field : holder.getFields()) {
            try {
                keys.add((ConfigKey<?>) field.get(null));
            } catch (IllegalAccessException e) {
                throw new LinkageError(field + " is not a public constant", e);
            }
        }
        keys.sort(Comparator.comparing(ConfigKey::name));
        return List.copyOf(keys);
    }

    private static Map<String, ConfigKey<?>> byName(List<ConfigKey<?>> keys) {
        return Maps.uniqueIndex(
                keys.stream().sorted(Comparator.comparing(ConfigKey::name)).toList(), ConfigKey::name);
    }

    private static Set<String> lines(String resource) {
        try (InputStream in = Objects.requireNonNull(Keys.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .collect(Collectors.toUnmodifiableSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
