package io.klamm.group.consumer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.klamm.config.GroupConfig;
import io.klamm.config.LiveConfig;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.group.state.MemoryBudget;
import io.klamm.group.state.TopicCatalog;
import io.klamm.metadata.ClusterImage;
import jakarta.inject.Inject;
import java.util.EnumSet;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** What all consumer groups of a broker share. Any thread may call it. */
public final class ConsumerRules {
    /** Each has its own ration of log lines, so that one client in a loop does not hide another's trouble. */
    enum Trouble {
        MEMBER_REFUSED,
        TOO_LARGE,
        MIGRATION
    }

    private static final Logger LOG = LoggerFactory.getLogger(ConsumerRules.class);

    private final GroupConfig config;
    private final MemoryBudget budget;
    private final TopicCatalog catalog;
    private final Map<Trouble, RateLimitedLog> logs;

    @Inject
    ConsumerRules(LiveConfig config, MemoryBudget budget, TopicCatalog catalog, Clock clock) {
        this.config = config.current().group();
        this.budget = budget;
        this.catalog = catalog;
        this.logs = Maps.toMap(EnumSet.allOf(Trouble.class), trouble -> new RateLimitedLog(LOG, Level.WARN, clock));
        for (String protocol : this.config.protocols()) {
            if (!protocol.equals("classic") && !protocol.equals("consumer")) {
                LOG.warn("group.coordinator.rebalance.protocols names {}, which Klamm does not serve", protocol);
            }
        }
    }

    GroupConfig groups() {
        return config;
    }

    GroupConfig.ConsumerProtocol config() {
        return config.consumer();
    }

    MemoryBudget budget() {
        return budget;
    }

    ClusterImage catalog() {
        return catalog.current();
    }

    /** For a lasting refusal that the operator can end. Returns the same words for the client. */
    Refusal refuse(Trouble trouble, Errors error, String groupId, String problem) {
        explain(trouble, groupId, problem);
        return new Refusal(error, "Group " + UserText.quote(groupId) + " " + problem + ".");
    }

    void explain(Trouble trouble, String groupId, String problem) {
        requireNonNull(logs.get(trouble)).log("Group {} {}", UserText.quote(groupId), problem);
    }

    Refusal full(String groupId) {
        return refuse(
                Trouble.MEMBER_REFUSED,
                Errors.GROUP_MAX_SIZE_REACHED,
                groupId,
                "refused a member: group.consumer.max.size is " + config().maxSize());
    }

    static Refusal outOfMemory() {
        return new Refusal(Errors.GROUP_MAX_SIZE_REACHED, "The coordinator has no memory left for groups.");
    }
}
