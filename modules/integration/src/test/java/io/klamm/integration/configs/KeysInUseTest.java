package io.klamm.integration.configs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.klamm.config.BrokerConfig;
import io.klamm.config.InvalidConfigException;
import io.klamm.config.LiveConfig;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * No key is accepted and ignored. Each is given another value, to see which components of the typed views follow; the
 * class files then show whether a subsystem reads one of those.
 */
class KeysInUseTest {
    /** Tried in turn, after the words of the key's own list of accepted values. */
    private static final List<String> OTHER_VALUES = List.of(
            "true",
            "false",
            "7",
            "1",
            "0.7",
            "7000",
            "50000",
            "70000",
            "7000000",
            "700000000",
            "other",
            "127.0.0.1:7",
            "0:7",
            "PLAINTEXT://127.0.0.1:7",
            "PLAINTEXT:SSL",
            "7@127.0.0.1:7",
            "/other",
            "User:other",
            "CreateTime");

    /** What else must be set before the key can matter. */
    private static final Map<String, Map<String, String>> CONTEXTS = Map.of(
            "inter.broker.listener.name", Map.of("listeners", "PLAINTEXT://:1,SSL://:2"),
            "security.inter.broker.protocol", Map.of("listeners", "PLAINTEXT://:1,SSL://:2"),
            "listener.security.protocol.map", Map.of("inter.broker.listener.name", "PLAINTEXT"),
            "controller.listener.names", Map.of("listeners", "PLAINTEXT://:1,SSL://:2"),
            "broker.id.generation.enable", Map.of("broker.id", "1"));

    /** The config module acts on these itself. */
    private static final Pattern OF_THE_CONFIG_MODULE = Pattern.compile(
            "password\\.encoder\\..*|config\\.providers|group\\.consumer\\.(min|max)\\.(heartbeat|session)\\..*");

    /** These hold settings as text, so they change with a key that nothing acts on. */
    private static final Set<String> VERBATIM = Set.of("TopicConfig.overrides", "PluginConfig.all");

    private static Readers readers;

    @BeforeAll
    static void readClassFiles() throws IOException {
        readers = new Readers();
    }

    @Test
    void aBrokerKeyIsReadUnlessItIsMarkedAsHavingNoEffect() {
        assertThat(Iterables.concat(Keys.BROKER.values(), Keys.THROTTLE.values()))
                .filteredOn(key -> isReadOnBroker(key) == isMarked(key))
                .map(ConfigKey::name)
                .isEmpty();
    }

    @Test
    void aTopicKeyIsReadUnlessItIsMarkedAsHavingNoEffect() {
        BrokerConfig broker = BrokerConfig.of(Map.of());
        assertThat(Keys.TOPIC.values())
                .filteredOn(key -> (readers.readNameOf(key.name())
                                || movesWhatIsRead(key, settings -> List.of(broker.topic(settings))))
                        == isMarked(key))
                .map(ConfigKey::name)
                .isEmpty();
    }

    @Test
    void aKeyOfUsersAndClientsIsLookedUp() {
        assertThat(Keys.CLIENT.keySet()).allMatch(key -> readers.lookUp(key) || ScramMechanism.isScram(key));
    }

    @Test
    void aComponentThatNoSubsystemReadsDoesNotCount() {
        record Unread(int partitions) {}
        ConfigKey<?> key = Keys.BROKER.get("num.partitions");

        assertThat(movesWhatIsRead(
                        key,
                        settings -> List.of(new Unread(
                                BrokerConfig.of(settings).controller().numPartitions()))))
                .isFalse();
        assertThat(movesWhatIsRead(key, KeysInUseTest::views)).isTrue();
    }

    /** Whether the manual tells the reader that the key does nothing. */
    private static boolean isMarked(ConfigKey<?> key) {
        return key.whyNoEffect().isPresent();
    }

    /** TLS and SASL are set up by classes of kafka-clients, which take a map. */
    private static boolean isReadOnBroker(ConfigKey<?> key) {
        return OF_THE_CONFIG_MODULE.matcher(key.name()).matches()
                || (isPassedOn(key.name()) && readers.lookUp(key.name()))
                || movesWhatIsRead(key, KeysInUseTest::views);
    }

    private static boolean isPassedOn(String key) {
        return BrokerSecurityConfigs.CONFIG_DEF.names().contains(key)
                || key.equals("security.providers")
                || key.startsWith("klamm.ssl.");
    }

    private static boolean movesWhatIsRead(ConfigKey<?> key, Function<Map<String, String>, List<?>> views) {
        Map<String, String> context = CONTEXTS.getOrDefault(key.name(), Map.of());
        List<?> before = views.apply(context);
        for (String value : Iterables.concat(
                Splitter.onPattern("[^\\w.]+").split(key.accepted().orElse("SSL")), OTHER_VALUES)) {
            Map<String, String> settings = new HashMap<>(context);
            settings.put(key.name(), value);
            try {
                if (differWhereRead(before, views.apply(settings))) {
                    return true;
                }
            } catch (InvalidConfigException notAValueOfThisKey) {
                // The next may be one.
            }
        }
        return false;
    }

    /** Every typed view of a broker that is part of a cluster, and that of a topic without settings. */
    private static List<?> views(Map<String, String> settings) {
        Map<String, String> atStart = new HashMap<>(Map.of("controller.quorum.voters", "1@127.0.0.1:1000"));
        atStart.putAll(Maps.filterKeys(settings, key -> !Keys.THROTTLE.containsKey(key)));
        BrokerConfig config = BrokerConfig.of(atStart);
        if (!atStart.keySet().containsAll(settings.keySet())) {
            LiveConfig live = new LiveConfig(config);
            live.apply(Map.of(), settings, refusal -> {});
            config = live.current();
        }
        List<Object> views = new ArrayList<>(List.of(config.topic(Map.of())));
        for (Method view : BrokerConfig.class.getMethods()) {
            if (view.getParameterCount() == 0 && view.getReturnType().isRecord()) {
                views.add(call(view, config));
            }
        }
        return views;
    }

    private static boolean differWhereRead(Object before, Object after) {
        if (before instanceof List<?> first && after instanceof List<?> second && first.size() == second.size()) {
            return IntStream.range(0, first.size()).anyMatch(i -> differWhereRead(first.get(i), second.get(i)));
        }
        if (before instanceof Record view && !view.equals(after)) {
            return Stream.of(view.getClass().getRecordComponents())
                    .filter(component -> !VERBATIM.contains(nameOf(component)) && readers.read(component))
                    .map(RecordComponent::getAccessor)
                    .anyMatch(accessor -> differWhereRead(call(accessor, before), call(accessor, after)));
        }
        return !before.equals(after);
    }

    private static String nameOf(RecordComponent component) {
        return component.getDeclaringRecord().getSimpleName() + "." + component.getName();
    }

    private static Object call(Method accessor, Object owner) {
        try {
            return accessor.invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(accessor + " cannot be called", e);
        }
    }
}
