package io.klamm.network.peer;

import io.klamm.config.LiveConfig;
import io.klamm.core.api.Peers;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.security.Doors;
import io.klamm.network.listen.Transport;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.DefaultThreadFactory;
import jakarta.inject.Inject;
import java.net.InetSocketAddress;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.Endpoint;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the loops on which this broker talks to others. */
public final class NettyPeers implements Peers {
    private static final Logger LOG = LoggerFactory.getLogger(NettyPeers.class);
    private static final long STOP_SECONDS = 30;

    private final LiveConfig config;
    private final LocalBroker local;
    private final Doors doors;

    @Inject
    NettyPeers(LiveConfig config, LocalBroker local, Doors doors) {
        this.doors = doors;
        this.config = config;
        this.local = local;
    }

    @Override
    public Peers.Loop newLoop(String threadName) {
        Transport transport = Transport.best();
        return new NettyLoop(transport, transport.newLoop(new DefaultThreadFactory(threadName, true)));
    }

    private final class NettyLoop implements Peers.Loop {
        private final Transport transport;
        private final EventLoop thread;

        NettyLoop(Transport transport, EventLoop thread) {
            this.transport = transport;
            this.thread = thread;
        }

        @Override
        public void execute(Runnable task) {
            after(0, task);
        }

        @Override
        public void after(long delayMs, Runnable task) {
            Runnable unlessClosed = () -> {
                try {
                    if (!thread.isShuttingDown()) {
                        task.run();
                    }
                } catch (RuntimeException e) {
                    LOG.error("A task of {} failed", Thread.currentThread().getName(), e);
                }
            };
            try {
                if (delayMs <= 0) {
                    thread.execute(unlessClosed);
                } else {
                    Future<?> unused = thread.schedule(unlessClosed, delayMs, TimeUnit.MILLISECONDS);
                }
            } catch (RejectedExecutionException closed) {
                LOG.trace("A task came after its loop had closed");
            }
        }

        @Override
        public Peers.Link dial(int brokerId, Endpoint endpoint, Peers.Options options) {
            PeerLink link = new PeerLink(this, transport.newSocket(), "klamm-broker-" + local.id(), options);
            link.connect(
                    thread,
                    new InetSocketAddress(endpoint.host(), endpoint.port()),
                    options.silent() ? null : doors.engineTowards(endpoint.host(), endpoint.port()));
            if (!options.silent()) {
                link.greet(
                        local.clusterId(),
                        brokerId,
                        config.current().network().dialling().requestTimeoutMs(),
                        () -> doors.loginTowards(endpoint.host()));
            }
            return link;
        }

        @Override
        public void close() throws InterruptedException {
            thread.shutdownGracefully(0, STOP_SECONDS, TimeUnit.SECONDS).await(STOP_SECONDS, TimeUnit.SECONDS);
        }
    }
}
