package io.klamm.replica.partition;

import io.klamm.config.LiveConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.security.Doors;
import io.klamm.core.tags.VitalSigns;
import io.klamm.core.tags.Vitals;
import io.klamm.core.time.Clock;
import jakarta.inject.Inject;
import java.util.List;

/** Reads this broker's vitals, from nothing that may block. */
public final class OwnVitals implements VitalSigns {
    private final BrokerTraffic traffic;
    private final LiveConfig config;
    private final LocalBroker local;
    private final Doors doors;
    private final Clock clock;

    @Inject
    OwnVitals(Host host, LiveConfig config, LocalBroker local, Doors doors, Clock clock) {
        this.config = config;
        this.local = local;
        this.doors = doors;
        this.clock = clock;
        traffic = host.traffic;
    }

    @Override
    public Vitals now() {
        List<Vitals.Expiry> certificates = config.current().network().listeners().stream()
                .flatMap(listener -> doors.presentedBy(listener.name()).stream()
                        .map(certificate -> new Vitals.Expiry(
                                listener.name(),
                                certificate.getSubjectX500Principal().getName(),
                                certificate.getNotAfter().toInstant().toEpochMilli())))
                .distinct()
                .toList();
        return new Vitals(
                local.id(),
                clock.wallMs(),
                certificates,
                traffic.of(Flow.BYTES_IN).sum(),
                traffic.of(Flow.BYTES_OUT).sum());
    }
}
