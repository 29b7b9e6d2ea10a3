package io.klamm.group.classic;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.klamm.config.GroupConfig;
import io.klamm.config.LiveConfig;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.group.state.MemoryBudget;
import jakarta.inject.Inject;
import java.util.EnumSet;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** What all classic groups of a broker share. Any thread may call it. */
public final class ClassicRules {
    /** Each has its own ration of log lines, so that one client in a loop does not hide another's trouble. */
    enum Trouble {
        SWITCHED_OFF,
        SESSION_TIMEOUT,
        OVERSIZED_JOIN,
        GROUP_FULL,
        GROUP_TOO_LARGE,
        WRITE_FAILED
    }

    private static final Logger LOG = LoggerFactory.getLogger(ClassicRules.class);

    private final GroupConfig config;
    private final MemoryBudget budget;
    private final Map<Trouble, RateLimitedLog> logs;

    @Inject
    public ClassicRules(LiveConfig config, MemoryBudget budget, Clock clock) {
        this.config = config.current().group();
        this.budget = budget;
        this.logs = Maps.toMap(EnumSet.allOf(Trouble.class), trouble -> new RateLimitedLog(LOG, Level.WARN, clock));
    }

    GroupConfig config() {
        return config;
    }

    MemoryBudget budget() {
        return budget;
    }

    /** The protocol's replies carry no message, so the log is where the cause of a lasting refusal can be read. */
    void explain(Trouble trouble, String groupId, String problem) {
        requireNonNull(logs.get(trouble)).log("Group {} {}", UserText.quote(groupId), problem);
    }
}
