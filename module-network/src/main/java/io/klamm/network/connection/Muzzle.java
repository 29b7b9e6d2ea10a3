package io.klamm.network.connection;

import io.klamm.core.api.Caller;
import io.klamm.core.quota.Account;
import io.klamm.core.quota.Meter;
import io.klamm.core.quota.Quotas;
import io.klamm.core.time.Scheduler;
import io.klamm.network.dispatch.Route;
import org.apache.kafka.common.protocol.ApiMessage;
import org.jspecify.annotations.Nullable;

/** Counts a connection's requests against its quotas, and keeps it quiet while it is over them. Its loop owns it. */
final class Muzzle {
    /** How soon a muted connection notices that its quota was raised. */
    private static final long RECHECK_MS = 1_000;

    private final Quotas quotas;
    private final Scheduler scheduler;
    private final Connection connection;

    /** Null until a quota is set for anyone. */
    private @Nullable Account account;

    private boolean timerSet;
    private boolean metering;
    private long decodingSinceNanos;

    Muzzle(Quotas quotas, Scheduler scheduler, Connection connection) {
        this.quotas = quotas;
        this.scheduler = scheduler;
        this.connection = connection;
    }

    /** Whether no request may start now. The connection is woken when that may have changed. */
    boolean isMuted() {
        long mutedMs = account == null ? 0 : account.mutedMs();
        if (mutedMs > 0 && !timerSet) {
            timerSet = true;
            scheduler.after(
                    Math.min(mutedMs, RECHECK_MS),
                    () -> connection.onLoop(() -> {
                        timerSet = false;
                        connection.wake();
                    }));
            // The clock may have passed the end before the timer was set.
            return isMuted();
        }
        return mutedMs > 0;
    }

    /** Logging in is free: until it is over, nobody is known who could pay. */
    void aboutToDecode(Route route) {
        metering = quotas.limitsRequests()
                && !route.isOfLogin()
                && !connection.session().awaitsFirstLogin();
        if (metering) {
            decodingSinceNanos = System.nanoTime();
        }
    }

    Meter meter(Caller caller, ApiMessage request, int sizeBytes) {
        if (!metering) {
            return Meter.FREE;
        }
        if (account == null) {
            account = quotas.open();
        }
        Meter meter = account.begin(caller, request, sizeBytes);
        if (meter.isTimed()) {
            meter.worked(System.nanoTime() - decodingSinceNanos);
        }
        return meter;
    }
}
