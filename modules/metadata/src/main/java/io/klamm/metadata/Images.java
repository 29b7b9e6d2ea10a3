package io.klamm.metadata;

import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;

/** The succession of cluster images, from {@code Stage.IMAGE} on. Any thread may call these methods. */
public interface Images {
    /** The latest image that every listener has seen. It costs one volatile read. */
    ClusterImage current();

    /**
     * Calls {@code listener} with the whole image, as a delta from {@link ClusterImage#EMPTY}, before it returns; what
     * that call throws is thrown from here. Later calls come on the image thread, in the order of subscription.
     */
    Subscription subscribe(Listener listener);

    /**
     * Completes with the first {@link #current} image that meets {@code condition}, or fails with a {@code
     * TimeoutException}. The condition and what depends on the result may run on the image thread, so keep them short.
     */
    CompletionStage<ClusterImage> await(Predicate<ClusterImage> condition, Duration timeout);

    /** A subsystem that follows the image. */
    interface Listener {
        /** No later image is read until this returns, so it must not wait for one. An exception stops the broker. */
        void onImage(ClusterImage image, ImageDelta delta);
    }

    /** A listener's place among the others. */
    interface Subscription {
        /** When this returns the listener is not running, and is never called again. */
        void cancel();
    }
}
