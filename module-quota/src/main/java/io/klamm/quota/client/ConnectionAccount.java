package io.klamm.quota.client;

import io.klamm.core.api.Caller;
import io.klamm.core.quota.Account;
import io.klamm.core.quota.Meter;
import io.klamm.core.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.jspecify.annotations.Nullable;

/** What limits one connection, and until when it is muted. Its loop owns it. */
final class ConnectionAccount implements Account {
    /** A debt outlasts this, but a socket whose client has gone does not. */
    static final long LONGEST_MUTE_MS = 600_000;

    private static final long NOT_MUTED = Long.MIN_VALUE;

    final Ledger ledger;
    final Clock clock;

    /** Threads' time that no reply has accounted for yet. Any thread adds to it. */
    final AtomicLong unpaidNanos = new AtomicLong();

    /** Whether its last fetch was told to wait. Its next one is then served, so that those who share a quota take turns. */
    boolean hasFetchTurn;

    private @Nullable Shares shares;
    private long mutedUntilMs = NOT_MUTED;

    ConnectionAccount(Ledger ledger, Clock clock) {
        this.ledger = ledger;
        this.clock = clock;
    }

    @Override
    public Meter begin(Caller caller, ApiMessage request, int sizeBytes) {

        Shares current = shares;
        if (current == null || !ledger.holds(current, caller.principal(), caller.clientId())) {
            current = ledger.sharesOf(caller.principal(), caller.clientId());
            shares = current;
        }
        if (current.isFree() || BrokerTraffic.isExempt(caller, request)) {
            return Meter.FREE;
        }
        Share produce = current.produce();
        if (produce != null && caller.api() == ApiKeys.PRODUCE) {
            // At once, or the requests behind this one would start while it awaits its replicas.
            long nowMs = clock.elapsedMs();
            mute(produce.charge(sizeBytes, nowMs), nowMs);
        }
        return new RequestMeter(this, current, caller.api(), caller.apiVersion());
    }

    void mute(long forMs, long nowMs) {
        if (forMs > 0) {
            mutedUntilMs = Math.max(mutedUntilMs, nowMs + Math.min(forMs, LONGEST_MUTE_MS));
        }
    }

    @Override
    public long mutedMs() {
        if (mutedUntilMs == NOT_MUTED) {
            return 0;
        }
        long nowMs = clock.elapsedMs();
        long leftMs = mutedUntilMs - nowMs;
        if (shares != null && shares.edition() != ledger.edition()) {
            shares = ledger.sharesOf(shares.user(), shares.clientId());
            leftMs = Math.min(leftMs, shares.waitMs(nowMs));
        }
        mutedUntilMs = leftMs > 0 ? nowMs + leftMs : NOT_MUTED;
        return Math.max(0, leftMs);
    }
}
