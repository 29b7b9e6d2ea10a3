package io.klamm.network.listen;

import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import jakarta.inject.Inject;

/** The last step of a boot and the first of a stop: clients are let in, and sent away. */
public final class Serving implements Service {
    private final Listeners listeners;

    @Inject
    Serving(Listeners listeners) {
        this.listeners = listeners;
    }

    @Override
    public Stage stage() {
        return Stage.SERVE;
    }

    @Override
    public void start() {
        listeners.serve();
    }

    @Override
    public void stop() throws InterruptedException {
        listeners.close();
    }
}
