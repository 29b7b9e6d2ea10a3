package io.klamm.network.listen;

import com.google.common.collect.Maps;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.security.ListenerGates;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last step of a boot and the first of a stop: clients are let in, and sent away. */
public final class Serving implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Serving.class);
    private static final long REMINDER_SECONDS = 10;

    private final Listeners listeners;
    private final ListenerGates gates;

    @Inject
    Serving(Listeners listeners, ListenerGates gates) {
        this.gates = gates;
        this.listeners = listeners;
    }

    @Override
    public Stage stage() {
        return Stage.SERVE;
    }

    @Override
    public void start() throws InterruptedException {
        // One is served while others wait, since the authorizer may read its rules through it.
        Map<String, CompletableFuture<Void>> waiting = new TreeMap<>();
        listeners.names().forEach(name -> waiting.put(name, gates.ready(name).toCompletableFuture()));
        while (!waiting.isEmpty()) {
            awaitAny(waiting);
            for (String name :
                    List.copyOf(Maps.filterValues(waiting, gate -> gate.isDone() && !gate.isCompletedExceptionally())
                            .keySet())) {
                waiting.remove(name);
                listeners.serve(name);
            }
        }
        listeners.serve();
    }

    private static void awaitAny(Map<String, CompletableFuture<Void>> waiting) throws InterruptedException {
        try {
            CompletableFuture.anyOf(waiting.values().toArray(CompletableFuture<?>[]::new))
                    .get(REMINDER_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            LOG.warn("The authorizer is not ready yet for {}", String.join(", ", waiting.keySet()));
        } catch (ExecutionException e) {
            throw e.getCause() instanceof BootException explained ? explained : new IllegalStateException(e);
        }
    }

    @Override
    public void stop() throws InterruptedException {
        listeners.close();
    }
}
