package io.klamm.core.identity;

import java.util.List;
import org.apache.kafka.common.Endpoint;

/** Where clients are told to dial. The network module provides it, from {@code Stage.BIND} on. */
public interface AdvertisedEndpoints {
    /** Each has a real host and port, even where the configuration says port 0 or no host. */
    List<Endpoint> current();

    /** Runs {@code action}, which must not block, after each change of {@link #current}. */
    void onChange(Runnable action);
}
