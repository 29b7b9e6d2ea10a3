package io.klamm.network.listen;

import io.klamm.config.Listener;
import io.klamm.core.identity.AdvertisedEndpoints;
import io.klamm.core.lifecycle.BootException;
import jakarta.inject.Inject;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.Endpoint;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The addresses that clients are told to dial, with the blanks of the configuration filled in. */
public final class Advertised implements AdvertisedEndpoints {
    private static final Logger LOG = LoggerFactory.getLogger(Advertised.class);

    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private volatile List<Endpoint> current = List.of();

    @Inject
    Advertised() {}

    @Override
    public List<Endpoint> current() {
        return current;
    }

    @Override
    public void onChange(Runnable action) {
        watchers.add(action);
    }

    /** One thread at a time calls it. A listener without a port is left out. */
    void update(List<Listener> advertised, Map<String, Port> ports) {
        List<Endpoint> endpoints = new ArrayList<>();
        for (Listener listener : advertised) {
            Port port = ports.get(listener.name());
            if (port != null) {
                endpoints.add(new Endpoint(
                        listener.name(),
                        listener.protocol(),
                        listener.host().isEmpty() ? machineName() : listener.host(),
                        listener.port() == 0 ? port.number() : listener.port()));
            }
        }
        if (!endpoints.equals(current)) {
            current = List.copyOf(endpoints);
            endpoints.forEach(at -> LOG.info("Listener {} advertises {}:{}", at.listener(), at.host(), at.port()));
            watchers.forEach(Runnable::run);
        }
    }

    private static String machineName() {
        try {
            return InetAddress.getLocalHost().getCanonicalHostName();
        } catch (UnknownHostException e) {
            throw new BootException(
                    "This machine's name does not resolve (" + e.getMessage()
                            + "), so advertised.listeners must name a host.",
                    e);
        }
    }
}
