package io.klamm.config;

import com.google.common.collect.Maps;
import io.klamm.config.check.Contradictions;
import io.klamm.config.check.ListenerChecks;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Deletion;
import io.klamm.config.key.Keys;
import io.klamm.config.layer.Assignment;
import io.klamm.config.layer.DeclaredTopics;
import io.klamm.config.layer.DynamicLayer;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Layer;
import io.klamm.config.layer.Origin;
import io.klamm.config.layer.Setting;
import io.klamm.config.layer.Settings;
import io.klamm.config.layer.TopicSettings;
import io.klamm.config.value.Syntax;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/** All of a broker's settings at one moment, checked, as one typed view for each subsystem. Immutable. */
public final class BrokerConfig {
    private static final Origin IN_CODE = new Origin(Layer.FILE, "", Syntax.PROPERTIES);
    private static final Origin ON_TOPIC = new Origin(Layer.FILE, "", Syntax.STORED);

    private final Settings settings;
    private final NetworkConfig network;
    private final ThreadConfig threads;
    private final LogConfig log;
    private final ReplicaConfig replica;
    private final ControllerConfig controller;
    private final MetadataConfig metadata;
    private final ConsoleConfig console;
    private final GroupConfig group;
    private final TxnConfig txn;
    private final QuotaConfig quota;
    private final MetricsConfig metrics;
    private final SecurityConfig security;
    private final PluginConfig plugins;

    private final List<DeclaredTopic> declaredTopics;

    private final boolean keepsAll;
    private final boolean moduleAuthorizes;

    private BrokerConfig(
            Settings settings, List<DeclaredTopic> declaredTopics, boolean keepsAll, boolean moduleAuthorizes) {
        this.keepsAll = keepsAll;
        this.moduleAuthorizes = moduleAuthorizes;
        this.declaredTopics = declaredTopics;
        this.settings = settings;
        network = NetworkConfig.from(settings);
        threads = ThreadConfig.from(settings);
        log = LogConfig.from(settings);
        replica = ReplicaConfig.from(settings);
        controller = ControllerConfig.from(settings);
        metadata = MetadataConfig.from(settings);
        console = ConsoleConfig.from(settings);
        group = GroupConfig.from(settings);
        txn = TxnConfig.from(settings);
        quota = QuotaConfig.from(settings);
        metrics = MetricsConfig.from(settings);
        security = SecurityConfig.from(settings, moduleAuthorizes);
        plugins = PluginConfig.from(settings);
    }

    /**
     * Takes values as a properties file would give them.
     *
     * @throws InvalidConfigException with every error
     */
    public static BrokerConfig of(Map<String, String> texts) {
        Findings findings = new Findings();
        return checked(new Settings(Setting.allOf(texts, IN_CODE), findings), findings);
    }

    static BrokerConfig checked(Settings settings, Findings findings) {
        ListenerChecks.run(settings, findings);
        Contradictions.run(settings, findings);
        List<DeclaredTopic> declaredTopics = DeclaredTopics.read(settings, findings);
        InvalidConfigException.throwIfAny(findings);
        return new BrokerConfig(settings, declaredTopics, false, false);
    }

    /** Whether {@code name} sets a key of the broker's. */
    public static boolean isKey(String name) {
        return !DynamicLayer.mayBeForPlugin(name);
    }

    /** Whether {@code name} sets a key that steers something in Klamm. */
    public static boolean hasEffect(String name) {
        return Keys.setBy(name).filter(key -> key.whyNoEffect().isEmpty()).isPresent();
    }

    /** The same, for a broker on which a module decides what clients may do if {@code byModule}. */
    public BrokerConfig authorizedByModule(boolean byModule) {
        return byModule == moduleAuthorizes ? this : new BrokerConfig(settings, declaredTopics, keepsAll, byModule);
    }

    /** This broker, under other settings. */
    BrokerConfig with(Settings others, Findings findings) {
        return checked(others, findings).authorizedByModule(moduleAuthorizes);
    }

    /** The same, under which no topic loses a record to retention or compaction if {@code keepAll}. */
    BrokerConfig keepingAll(boolean keepAll) {
        return keepAll == keepsAll ? this : new BrokerConfig(settings, declaredTopics, keepAll, moduleAuthorizes);
    }

    /** The value in force for a key that is no secret, unless {@code stronger} has one; empty if it is unset. */
    String textOf(String name, Map<String, String> stronger) {
        return stronger.getOrDefault(
                name,
                settings.inForce(name)
                        .flatMap(Assignment::plainText)
                        .or(() -> Keys.setBy(name).flatMap(key -> key.textIn(settings)))
                        .orElse(""));
    }

    TopicSettings topicSettings(Map<String, String> overrides, Findings findings) {
        return new TopicSettings(Setting.allOf(overrides, ON_TOPIC), settings, findings);
    }

    /** What a plug-in is configured with: the text of every key that is set, known or not. It holds secrets. */
    public Map<String, String> originals() {
        Map<String, String> texts = new HashMap<>();
        settings.written().stream()
                .filter(setting -> Keys.setBy(setting.name()).isEmpty())
                .sorted(Comparator.comparing(setting -> setting.origin().layer()))
                .forEach(setting -> texts.put(setting.name(), setting.text()));
        settings.allInForce()
                .forEach(set -> set.plainText()
                        .ifPresent(text -> texts.put(set.setting().name(), text)));
        return texts;
    }

    public List<DeclaredTopic> declaredTopics() {
        return declaredTopics;
    }

    Settings settings() {
        return settings;
    }

    public NetworkConfig network() {
        return network;
    }

    public ThreadConfig threads() {
        return threads;
    }

    public LogConfig log() {
        return log;
    }

    public ReplicaConfig replica() {
        return replica;
    }

    public ControllerConfig controller() {
        return controller;
    }

    public MetadataConfig metadata() {
        return metadata;
    }

    /** Whether it has an authorizer, a token secret, or a listener that is not PLAINTEXT. */
    public boolean isSecured() {
        return security.authorizes()
                || security.tokens().secret().isPresent()
                || network.listeners().stream().anyMatch(listener -> listener.protocol() != SecurityProtocol.PLAINTEXT);
    }

    public ConsoleConfig console() {
        return console;
    }

    public GroupConfig group() {
        return group;
    }

    public SecurityConfig security() {
        return security;
    }

    public MetricsConfig metrics() {
        return metrics;
    }

    public PluginConfig plugins() {
        return plugins;
    }

    public QuotaConfig quota() {
        return quota;
    }

    public TxnConfig txn() {
        return txn;
    }

    /**
     * A topic's own settings over this broker's. It parses them, so keep the result.
     *
     * @throws InvalidConfigException for an unknown key or a bad value
     */
    public TopicConfig topic(Map<String, String> overrides) {
        Findings findings = new Findings();
        TopicSettings topic = topicSettings(overrides, findings);
        topic.checkTogether(findings);
        InvalidConfigException.throwIfAny(findings);
        return TopicConfig.from(topic, keepsAll);
    }

    /**
     * As {@link #topic}, for what a znode holds, which any tool may have written: a bad value is reported, and the last
     * good one stays.
     *
     * @param lastGood the {@link TopicConfig#overrides} in force so far; empty if there are none
     */
    public TopicConfig storedTopic(Map<String, String> stored, Map<String, String> lastGood, Consumer<String> report) {
        Findings findings = new Findings();
        Map<String, String> usable = new HashMap<>(Maps.filterKeys(lastGood, stored::containsKey));
        usable.putAll(topicSettings(stored, findings).overrides());
        findings.errors().forEach(report);
        boolean inDoubt = Deletion.isInDoubt(stored, usable);
        if (inDoubt) {
            report.accept("Retention and compaction of this topic wait until that is put right");
        }
        return TopicConfig.from(topicSettings(usable, findings), keepsAll || inDoubt);
    }

    /**
     * What a topic's znode that holds {@code stored} must hold after {@code changes}. A bad value that another tool left
     * there stands in the way of no change.
     *
     * @throws InvalidConfigException for an unknown key or a bad value
     */
    public Map<String, String> changeTopic(Map<String, String> stored, List<ConfigChange> changes) {
        Map<String, String> good =
                new HashMap<>(topicSettings(stored, new Findings()).overrides());
        Map<String, String> toStore = new TreeMap<>(stored);
        for (ConfigChange change : changes) {
            Optional<ConfigKey<?>> key = Optional.ofNullable(Keys.TOPIC.get(change.name()));

            Optional<String> text = change.applyTo(
                    key,
                    () -> key.flatMap(known -> known.textIn(topicSettings(good, new Findings())))
                            .orElse(""));
            good.compute(change.name(), (name, old) -> text.orElse(null));
            toStore.remove(change.name());
        }
        toStore.putAll(topic(good).overrides());
        return toStore;
    }
}
