package io.klamm.network.connection;

import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import org.jspecify.annotations.Nullable;

/** Closes a connection that is idle, or that holds shared memory and makes no progress. Its loop owns it. */
final class Watchdog {
    /** How long a client may neither send the frame nor read the reply for which it holds shared memory. */
    static final long STALL_MS = 30_000;

    /** How long a client has for its TLS handshake, and for its first login. */
    static final long LOGIN_MS = 30_000;

    private final Connection connection;
    private final Channel channel;
    private final Clock clock;
    private final Scheduler scheduler;
    private final long maxIdleMs;
    private Scheduler.@Nullable Cancellable timer;
    private long activeAtMs;
    private long openedAtMs;
    private long unsentBytes;

    /** @param maxIdleMs negative for no limit */
    Watchdog(Connection connection, Channel channel, Clock clock, Scheduler scheduler, long maxIdleMs) {
        this.connection = connection;
        this.channel = channel;
        this.clock = clock;
        this.scheduler = scheduler;
        this.maxIdleMs = maxIdleMs < 0 ? Long.MAX_VALUE : maxIdleMs;
    }

    void start() {
        sawTraffic();
        openedAtMs = activeAtMs;
        checkAfter(maxIdleMs);
    }

    void sawTraffic() {
        activeAtMs = clock.elapsedMs();
    }

    void stop() {
        if (timer != null) {
            timer.cancel();
        }
    }

    private void checkAfter(long delayMs) {
        timer = scheduler.after(Math.max(1, Math.min(delayMs, STALL_MS)), () -> connection.onLoop(this::check));
    }

    private void check() {
        ChannelOutboundBuffer outbound = channel.unsafe().outboundBuffer();
        if (outbound == null) {
            return;
        }
        long unsentNow = outbound.totalPendingWriteBytes() - outbound.currentProgress();
        // A client that reads a long reply slowly is not idle, and neither is one that waits for this broker.
        if (unsentNow != unsentBytes || (unsentNow == 0 && connection.waitsForBroker())) {
            sawTraffic();
        }
        unsentBytes = unsentNow;
        long quietMs = clock.elapsedMs() - activeAtMs;
        if (quietMs >= maxIdleMs
                || (connection.session().awaitsFirstLogin() && clock.elapsedMs() - openedAtMs >= LOGIN_MS)) {
            connection.closeNow();
        } else if (quietMs >= STALL_MS && connection.holdsBudget()) {
            connection.abort("it has stalled for " + quietMs + " ms in the middle of a large request or reply");
        } else {
            checkAfter(maxIdleMs - quietMs);
        }
    }
}
