package io.klamm.group.state;

import io.klamm.core.text.UserText;
import io.klamm.group.records.RebalanceCause;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells of rebalances, alike for both protocols. */
public final class RebalanceLog {
    private static final Logger LOG = LoggerFactory.getLogger(RebalanceLog.class);

    private RebalanceLog() {}

    /** Call it once for each rebalance. {@code after} names the generation or epoch that ends. */
    public static void began(String groupId, String after, RebalanceCause cause) {
        LOG.info("Group {} rebalances after {}: {}", UserText.quote(groupId), after, cause.text());
    }

    /** A member, as a cause names it. */
    public static String label(String memberId, String clientHost) {
        return "member " + UserText.quote(memberId) + " at " + UserText.quote(clientHost);
    }

    /** The client's own reason, to go after a cause. */
    public static String saying(@Nullable String reason) {
        return reason == null || reason.isEmpty() ? "" : ", saying " + UserText.quote(reason);
    }
}
