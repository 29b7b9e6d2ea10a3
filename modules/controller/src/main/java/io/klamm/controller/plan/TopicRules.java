package io.klamm.controller.plan;

import com.google.common.base.Suppliers;
import io.klamm.config.BrokerConfig;
import io.klamm.config.TopicConfig;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.mirror.Mirror;
import java.util.Map;
import java.util.function.Supplier;

/** The settings of a topic that elections depend on. */
public record TopicRules(int minInsyncReplicas, boolean uncleanElection) {
    public static TopicRules of(Map<String, String> stored, BrokerConfig config) {
        TopicConfig settings = config.storedTopic(stored, Map.of(), reportedByTheReplicas -> {});
        return new TopicRules(settings.minInsyncReplicas(), settings.uncleanLeaderElectionEnable());
    }

    /** Parses the settings when they are first needed. A topic with unreadable ones gets the most careful rules. */
    public static Supplier<TopicRules> lazily(Mirror mirror, String topic, BrokerConfig config) {
        TopicImage image = mirror.image().topic(topic);
        return Suppliers.memoize(
                () -> image == null ? new TopicRules(Integer.MAX_VALUE, false) : of(image.config(), config));
    }
}
