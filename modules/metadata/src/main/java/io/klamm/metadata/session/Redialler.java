package io.klamm.metadata.session;

import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.zookeeper.client.ConnectStringParser;
import org.apache.zookeeper.client.HostProvider;
import org.apache.zookeeper.client.StaticHostProvider;

/**
 * Tells one ZooKeeper client whom to dial, and when. Left alone, the client pauses for up to a second before each try
 * and for another after each round, which is longer than an election takes. The client's send thread owns it.
 */
final class Redialler implements HostProvider {
    /** With the rest between them, these span an election. After them it takes its own pauses. */
    private static final int QUICK_TRIES = 30;

    /** The client's NIO socket rests this long after a failure by itself, and its Netty socket not at all. */
    private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final HostProvider servers;
    private final BooleanSupplier pointless;
    private boolean everConnected;
    private int tries;
    private long nextTryNanos = System.nanoTime();

    /** A try is put off while {@code pointless} says that it would fail. */
    Redialler(String connectString, BooleanSupplier pointless) {
        servers = new StaticHostProvider(new ConnectStringParser(connectString).getServerAddresses());
        this.pointless = pointless;
    }

    /** Takes the servers in turn, so the one that was just lost comes last. */
    @Override
    public InetSocketAddress next(long spinDelayMs) {
        while (tries > 0 && System.nanoTime() - nextTryNanos < 0) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        // The wait is bounded, since only between tries does the client fail its queued calls and end its session.
        long deadlineNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(spinDelayMs);
        boolean waited = false;
        while (pointless.getAsBoolean() && System.nanoTime() - deadlineNanos < 0) {
            LockSupport.parkNanos(POLL_NANOS);
            waited = true;
        }
        boolean quick = waited || tries < QUICK_TRIES;
        if (!waited && quick) {
            tries++;
        }
        InetSocketAddress server = servers.next(quick ? 0 : spinDelayMs);
        nextTryNanos = System.nanoTime() + REST_NANOS;
        if (quick && everConnected) {
            // The client's next step is its random sleep, which has no setting, and which swallows an interrupt.
            // A client that has never connected may skip that sleep, and the interrupt would close its socket.
            Thread.currentThread().interrupt();
        }
        return server;
    }

    @Override
    public void onConnected() {
        everConnected = true;
        tries = 0;
        servers.onConnected();
    }

    @Override
    public int size() {
        return servers.size();
    }

    @Override
    public boolean updateServerList(Collection<InetSocketAddress> addresses, InetSocketAddress current) {
        return servers.updateServerList(addresses, current);
    }
}
