package io.klamm.metadata.embedded;

import io.klamm.metadata.session.SuppliedTls;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.apache.zookeeper.common.SSLContextAndOptions;
import org.apache.zookeeper.common.X509Exception;
import org.apache.zookeeper.common.X509Util;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.quorum.Learner;
import org.apache.zookeeper.server.quorum.LearnerHandler;
import org.apache.zookeeper.server.quorum.QuorumPeer;

/**
 * Puts mutual TLS on the ports of one embedded server. ZooKeeper would take a server's TLS only from system properties,
 * read at each connection, so this reaches into three of its fields. If one is missing, the boot fails.
 */
final class Guard {
    private Guard() {}

    /** Before {@code clients} is started. */
    static void clientPort(NettyServerCnxnFactory clients, SSLContext tls) {
        ((ServerBootstrap) field(NettyServerCnxnFactory.class, "bootstrap", clients)).handler(new Doorway(tls));
    }

    /** The quorum and election ports, in both directions. Before {@code peer} is started. */
    @SuppressWarnings("unchecked") // The field is declared with that type.
    static void peerPorts(QuorumPeer peer, SSLContext tls) {
        // Closing a TLS socket waits for its writer, which a frozen peer would hold up for good.
        JvmWide.initialize(LearnerHandler.class, Map.of(LearnerHandler.LEADER_CLOSE_SOCKET_ASYNC, "true"));
        JvmWide.initialize(Learner.class, Map.of(Learner.LEARNER_CLOSE_SOCKET_ASYNC, "true"));

        X509Util sockets = (X509Util) field(QuorumPeer.class, "x509Util", peer);
        AtomicReference<SSLContextAndOptions> cached =
                (AtomicReference<SSLContextAndOptions>) field(X509Util.class, "defaultSSLContextAndOptions", sockets);
        try {
            cached.set(sockets.createSSLContextAndOptions(SuppliedTls.amongBrokers(tls)));
        } catch (X509Exception e) {
            throw new IllegalStateException("ZooKeeper did not take the voters' TLS context", e);
        }
        peer.setSslQuorum(true);
    }

    static Object field(Class<?> type, String name, Object owner) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return Objects.requireNonNull(field.get(owner), name);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type + " has no field " + name + ", so ZooKeeper cannot be guarded", e);
        }
    }

    /** Sees each accepted connection before ZooKeeper does. */
    private static final class Doorway extends ChannelInboundHandlerAdapter {
        private final SSLContext tls;

        Doorway(SSLContext tls) {
            this.tls = tls;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object accepted) {
            SSLEngine engine = tls.createSSLEngine();
            engine.setUseClientMode(false);
            engine.setNeedClientAuth(true);
            engine.setEnabledProtocols(new String[] {"TLSv1.3"});
            ((Channel) accepted).pipeline().addFirst(new SslHandler(engine));
            context.fireChannelRead(accepted);
        }
    }
}
