package io.klamm.metadata;

import java.util.concurrent.CompletionStage;

/** For a decision that must not rest on an image that lags, such as that a topic is gone. Any thread may call it. */
public interface FreshImages {
    /**
     * Completes, on the image thread, with an image that shows all that ZooKeeper had committed before this call. It
     * waits for as long as ZooKeeper is out of reach, and never completes once the broker stops.
     */
    CompletionStage<ClusterImage> next();
}
