package io.klamm.metrics.http;

import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import jakarta.inject.Inject;
import java.util.Optional;

/** The last service to start and the first to stop, which so knows whether the broker serves. Any thread may ask. */
public final class BrokerPhase implements Service {
    /** Where a broker is in its one run. */
    public enum Phase {
        STARTING,
        SERVING,
        STOPPING
    }

    private volatile Phase phase = Phase.STARTING;

    @Inject
    BrokerPhase() {}

    @Override
    public Stage stage() {
        return Stage.SERVE;
    }

    @Override
    public void start() {
        phase = Phase.SERVING;
    }

    @Override
    public void stop() {
        phase = Phase.STOPPING;
    }

    public Phase current() {
        return phase;
    }

    Optional<String> whyNotServing() {
        return switch (phase) {
            case STARTING -> Optional.of("The broker is starting.");
            case SERVING -> Optional.empty();
            case STOPPING -> Optional.of("The broker is stopping.");
        };
    }
}
