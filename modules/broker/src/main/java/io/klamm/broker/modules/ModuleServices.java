package io.klamm.broker.modules;

import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.plugin.Causes;
import io.klamm.core.spi.ModuleService;
import jakarta.inject.Inject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the services that Klamm modules add. The life cycle's thread owns it. */
public final class ModuleServices implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(ModuleServices.class);

    private final Set<ModuleService> services;
    private final Deque<ModuleService> started = new ArrayDeque<>();

    @Inject
    ModuleServices(Set<ModuleService> services) {
        this.services = services;
    }

    @Override
    public Stage stage() {
        return Stage.COORDINATORS;
    }

    @Override
    public void start() throws InterruptedException {
        for (ModuleService service : services) {
            started.push(service);
            try {
                service.start();
            } catch (InterruptedException stopping) {
                throw stopping;
            } catch (Exception | LinkageError e) {
                throw new BootException(
                        "The module's service " + service.getClass().getName() + " failed to start: " + Causes.of(e)
                                + ".",
                        e);
            }
        }
    }

    @Override
    public void stop() {
        for (ModuleService service : started) {
            try {
                service.stop();
            } catch (Exception | LinkageError e) {
                LOG.warn(
                        "The module's service {} did not stop cleanly",
                        service.getClass().getName(),
                        e);
            }
        }
    }
}
