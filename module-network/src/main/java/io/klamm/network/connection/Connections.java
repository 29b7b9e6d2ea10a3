package io.klamm.network.connection;

import io.klamm.config.LiveConfig;
import io.klamm.config.NetworkConfig;
import io.klamm.core.quota.Quotas;
import io.klamm.core.security.Door;
import io.klamm.core.security.Doors;
import io.klamm.core.spi.AccessControl;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.core.time.PluginThreads;
import io.klamm.core.time.Scheduler;
import io.klamm.network.counts.RequestCounts;
import io.klamm.network.counts.SocketCounts;
import io.klamm.network.dispatch.Routes;
import io.klamm.network.login.Session;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.stream.ChunkedWriteHandler;
import jakarta.inject.Inject;
import java.net.InetSocketAddress;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Makes connections, and holds what they share. Any thread may call it. */
public final class Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    /** Of the heap's limit, which is by default the limit of direct memory too. */
    private static final int FRAME_SHARE = 4;

    private static final int REPLY_SHARE = 8;
    private static final int DECODED_SHARE = 8;
    private static final long MAX_DEFAULT_FRAME_BYTES = 512 << 20;

    final Clock clock;
    final AccessControl accessControl;
    final Scheduler scheduler;
    final Quotas quotas;
    final RequestCounts requests;
    final FrameBudget frames;
    final ReplyBudget replies;

    /** Counts the requests that wait, with their frames, for a thread off the event loops. */
    final Allowance queue;

    /** The heap that large decoded requests take while they await their answers. */
    final Allowance decoded;

    final RateLimitedLog refusals;
    final RateLimitedLog failures;

    private final Routes routes;
    private final Doors doors;
    private final PluginThreads pluginThreads;
    private final NetworkConfig config;

    /** It reads only keys that cannot change while the broker runs. */
    @Inject
    Connections(
            LiveConfig liveConfig,
            Routes routes,
            Doors doors,
            AccessControl accessControl,
            PluginThreads pluginThreads,
            Quotas quotas,
            Clock clock,
            Scheduler scheduler,
            RequestCounts requests) {
        this.requests = requests;
        this.quotas = quotas;
        this.doors = doors;
        this.pluginThreads = pluginThreads;
        this.accessControl = accessControl;
        this.routes = routes;
        this.clock = clock;
        this.scheduler = scheduler;
        config = liveConfig.current().network();
        long memoryBytes = Runtime.getRuntime().maxMemory();
        frames = new FrameBudget(
                config.queuedMaxRequestBytes() > 0
                        ? config.queuedMaxRequestBytes()
                        : Math.min(memoryBytes / FRAME_SHARE, MAX_DEFAULT_FRAME_BYTES));
        replies = new ReplyBudget(memoryBytes / REPLY_SHARE);
        queue = new Allowance(config.queuedMaxRequests());
        decoded = new Allowance(memoryBytes / DECODED_SHARE);
        refusals = new RateLimitedLog(LOG, Level.INFO, clock);
        failures = new RateLimitedLog(LOG, Level.ERROR, clock);
    }

    /** Sets up a socket that was just accepted. It is served once the caller registers it with a loop. */
    public Connection open(SocketChannel channel, String listenerName, Door door, SocketCounts counts) {
        channel.config()
                .setTcpNoDelay(true)
                .setKeepAlive(true)
                .setAllocator(PooledByteBufAllocator.DEFAULT)
                .setMessageSizeEstimator(SliceRegion.SIZES);
        if (config.socketSendBufferBytes() > 0) {
            channel.config().setSendBufferSize(config.socketSendBufferBytes());
        }
        InetSocketAddress peer = channel.remoteAddress();
        SSLEngine engine = door.newEngine(peer);
        TlsEntry tls = engine == null
                ? null
                : new TlsEntry(engine, () -> door.newNativeEngine(peer), doors.handshakeThreads());
        if (tls != null) {
            channel.pipeline().addLast(tls, new ChunkedWriteHandler());
        }
        Session session = new Session(door, peer.getAddress(), () -> tls == null ? null : tls.session(), clock, counts);
        Connection connection = new Connection(this, channel, listenerName, session, tls != null, config);
        channel.pipeline().addLast(connection);
        return connection;
    }

    @Nullable
    Sidetrack newSidetrack() {
        return accessControl.mayBlock() ? new Sidetrack(pluginThreads) : null;
    }

    Routes routes() {
        return routes;
    }
}
