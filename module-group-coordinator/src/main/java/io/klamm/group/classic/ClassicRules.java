package io.klamm.group.classic;

import io.klamm.config.GroupConfig;
import io.klamm.config.LiveConfig;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.group.state.Membership;
import io.klamm.group.state.MemoryBudget;
import jakarta.inject.Inject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** What all classic groups of a broker share. Any thread may call it. */
public final class ClassicRules implements Membership.Factory {
    private static final Logger LOG = LoggerFactory.getLogger(ClassicRules.class);

    private final GroupConfig config;
    private final MemoryBudget budget;
    private final RateLimitedLog refusals;

    @Inject
    ClassicRules(LiveConfig config, MemoryBudget budget, Clock clock) {
        this.config = config.current().group();
        this.budget = budget;
        this.refusals = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    @Override
    public Membership blank(String groupId) {
        return new ClassicGroup(groupId, this);
    }

    GroupConfig config() {
        return config;
    }

    MemoryBudget budget() {
        return budget;
    }

    /** The protocol's replies carry no message, so the log is where the cause of a lasting refusal can be read. */
    void explain(String groupId, String problem) {
        refusals.log("Group {} {}", UserText.quote(groupId), problem);
    }
}
