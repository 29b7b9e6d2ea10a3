package io.klamm.core.quota;

/** The limits on copying replicas. The quota module provides it. Any thread may call it, and it never blocks. */
public interface Throttles {
    /** What has a rate of its own. */
    enum Traffic {
        LEADER,
        FOLLOWER,
        BETWEEN_DIRS
    }

    /** {@link Pace#UNLIMITED} while no rate is set. Ask again for each piece of work. */
    Pace of(Traffic traffic);
}
