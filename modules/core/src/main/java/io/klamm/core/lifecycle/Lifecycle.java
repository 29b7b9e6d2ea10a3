package io.klamm.core.lifecycle;

import jakarta.inject.Inject;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the services stage by stage, and stops them in reverse. Its own monitor guards it. */
public final class Lifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Lifecycle.class);

    private final List<Service> services;
    private final Deque<Service> started = new ArrayDeque<>();
    private volatile boolean doomed;

    @Inject
    Lifecycle(Set<Service> services) {
        // The sort is stable, so services of one stage keep the order in which they were bound.
        this.services =
                services.stream().sorted(Comparator.comparing(Service::stage)).toList();
    }

    /** If a service fails, or the calling thread is interrupted, all that has started is stopped again. */
    public synchronized void start() {
        for (Service service : services) {
            started.push(service);
            try {
                service.start();
            } catch (Exception | Error failure) {
                stop();
                if (failure instanceof InterruptedException) {
                    Thread.currentThread().interrupt();
                }
                throw failure instanceof BootException explained
                        ? explained
                        : new IllegalStateException("The boot failed in stage " + service.stage(), failure);
            }
        }
    }

    /** Makes the next {@link #stop} kill the services. */
    public void doom() {
        doomed = true;
    }

    /** One service's failure keeps no other from stopping. A second call does nothing. */
    public synchronized void stop() {
        // A pending interrupt would close every file channel that this thread touches, before it is flushed.
        boolean interrupted = Thread.interrupted();
        while (!started.isEmpty()) {
            Service service = started.pop();
            try {
                if (doomed) {
                    service.kill();
                } else {
                    service.stop();
                }
            } catch (Exception failure) {
                interrupted |= failure instanceof InterruptedException;
                LOG.error("{} did not stop cleanly", service.getClass().getSimpleName(), failure);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
