package io.klamm.network.listen;

import com.google.common.collect.Maps;
import io.klamm.core.quota.Quotas;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Holds back the connections of an address that opens them too fast (KIP-612). The acceptor's thread owns it. */
final class AddressRates {
    private static final Logger LOG = LoggerFactory.getLogger(AddressRates.class);

    /** With this many waiting, one that is over its rate is closed at once. */
    private static final int MAX_WAITING = 1_000;

    private final Quotas quotas;
    private final EventLoop thread;
    private final Scheduler scheduler;
    private final RateLimitedLog log;
    private final Map<SocketChannel, Port> waiting = new HashMap<>();

    /** Those that have waited, and are back in their port's queue. */
    private final Set<SocketChannel> paid = new HashSet<>();

    AddressRates(Quotas quotas, EventLoop thread, Clock clock, Scheduler scheduler) {
        this.quotas = quotas;
        this.thread = thread;
        this.scheduler = scheduler;
        log = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    /** If false, this takes the channel, and later closes it, or puts it back in the queue and runs {@code again}. */
    boolean passes(Port port, SocketChannel channel, InetAddress address, Runnable again) {
        long delayMs = paid.remove(channel) ? 0 : quotas.connect(address);
        if (delayMs == 0) {
            return true;
        }
        log.log(
                "Connections from {} are held back or closed, because of its connection_creation_rate",
                address.getHostAddress());
        if (waiting.size() >= MAX_WAITING) {
            Acceptor.drop(channel);
            return false;
        }
        waiting.put(channel, port);
        boolean refused = delayMs == Quotas.REFUSED;
        port.counts.byAddress.add(refused ? Quotas.LONGEST_HOLD_MS : delayMs);
        // Closing late keeps the client from coming straight back.
        scheduler.after(refused ? Quotas.LONGEST_HOLD_MS : delayMs, () -> {
            if (!thread.isShuttingDown()) {
                thread.execute(() -> release(channel, refused, again));
            }
        });
        return false;
    }

    private void release(SocketChannel channel, boolean refused, Runnable again) {
        Port port = waiting.remove(channel);
        if (port != null && refused) {
            Acceptor.drop(channel);
        } else if (port != null) {
            paid.add(channel);
            port.held.add(channel);
            again.run();
        }
    }

    /** Closes those that wait for {@code port}. Call it before the port's queue is emptied. */
    void remove(Port port) {
        port.held.forEach(paid::remove);
        Set<SocketChannel> ofPort = Maps.filterValues(waiting, port::equals).keySet();
        ofPort.forEach(Acceptor::drop);
        ofPort.clear();
    }
}
