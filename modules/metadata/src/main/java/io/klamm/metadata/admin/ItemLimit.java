package io.klamm.metadata.admin;

import io.klamm.core.api.Caller;
import io.klamm.metadata.ClusterImage;

/** Bounds the topics that one request names, since a reply's table of them takes quadratic time on equal names. */
public final class ItemLimit {
    private static final int MAX_UNKNOWN_TOPICS = 10_000;

    private ItemLimit() {}

    /** Closes the connection after an empty reply, if {@code named} is that far above the number of topics. */
    public static boolean refuses(Caller caller, int named, ClusterImage image) {
        if (named <= MAX_UNKNOWN_TOPICS
                || named - MAX_UNKNOWN_TOPICS <= image.topics().size()) {
            return false;
        }
        caller.disconnect(
                "a request names " + named + " topics; the limit is " + MAX_UNKNOWN_TOPICS + " more than exist");
        return true;
    }
}
