package io.klamm.console.visit;

import io.klamm.config.LiveConfig;
import io.klamm.core.identity.AdvertisedEndpoints;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.security.Doors;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;

/** The broker that serves the console. It lends no data: for that, the console is a client. */
public record Host(
        LiveConfig config,
        LocalBroker local,
        AdvertisedEndpoints endpoints,
        Doors doors,
        Clock clock,
        Scheduler scheduler) {}
