package io.klamm.config;

import com.google.common.collect.Maps;
import io.klamm.config.check.ListenerChecks;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Layer;
import io.klamm.config.layer.Origin;
import io.klamm.config.layer.Setting;
import io.klamm.config.layer.Settings;
import io.klamm.config.layer.TopicSettings;
import io.klamm.config.value.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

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
    private final GroupConfig group;
    private final TxnConfig txn;

    private BrokerConfig(Settings settings) {
        this.settings = settings;
        network = NetworkConfig.from(settings);
        threads = ThreadConfig.from(settings);
        log = LogConfig.from(settings);
        replica = ReplicaConfig.from(settings);
        controller = ControllerConfig.from(settings);
        metadata = MetadataConfig.from(settings);
        group = GroupConfig.from(settings);
        txn = TxnConfig.from(settings);
    }

    /**
     * Takes values as a properties file would give them.
     *
     * @throws InvalidConfigException with every error
     */
    public static BrokerConfig of(Map<String, String> texts) {
        return checked(Setting.allOf(texts, IN_CODE), new Findings());
    }

    static BrokerConfig checked(List<Setting> written, Findings findings) {
        Settings settings = new Settings(written, findings);
        ListenerChecks.run(settings, findings);
        InvalidConfigException.throwIfAny(findings);
        return new BrokerConfig(settings);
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

    public GroupConfig group() {
        return group;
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
        TopicSettings topic = new TopicSettings(Setting.allOf(overrides, ON_TOPIC), settings, findings);
        InvalidConfigException.throwIfAny(findings);
        return TopicConfig.from(topic);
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
        usable.putAll(new TopicSettings(Setting.allOf(stored, ON_TOPIC), settings, findings).overrides());
        findings.errors().forEach(report);
        return TopicConfig.from(new TopicSettings(Setting.allOf(usable, ON_TOPIC), settings, findings));
    }
}
