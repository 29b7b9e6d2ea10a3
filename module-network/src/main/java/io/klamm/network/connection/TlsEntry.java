package io.klamm.network.connection;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * Stands before TLS. It chooses the engine by the client's first bytes, and limits the handshake's time and size, since
 * Netty keeps all that comes while a step waits for a thread. The connection's loop owns it.
 */
final class TlsEntry extends ChannelInboundHandlerAdapter {
    private static final int MAX_BYTES = 2 << 20;

    private final Supplier<@Nullable SSLEngine> nativeEngine;
    private final Executor handshakeThreads;
    private SSLEngine engine;
    private @Nullable SslHandler tls;
    private @Nullable Future<?> deadline;
    private long bytes;

    /** {@code engine} serves every client that {@code nativeEngine} does not. */
    TlsEntry(SSLEngine engine, Supplier<@Nullable SSLEngine> nativeEngine, Executor handshakeThreads) {
        this.engine = engine;
        this.nativeEngine = nativeEngine;
        this.handshakeThreads = handshakeThreads;
    }

    /** Call it after the handshake. */
    SSLSession session() {
        return engine.getSession();
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        deadline = context.executor()
                .schedule(
                        () -> refuse(context, "the handshake took over " + Watchdog.LOGIN_MS + " ms"),
                        Watchdog.LOGIN_MS,
                        TimeUnit.MILLISECONDS);
        context.fireChannelActive();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        cancelDeadline();
        context.fireChannelInactive();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf read = (ByteBuf) message;
        try {
            if (tls == null) {
                tls = begin(context, read);
            }
            bytes += tls.handshakeFuture().isDone() ? 0 : read.readableBytes();
            if (bytes > MAX_BYTES) {
                refuse(context, "the handshake has over " + MAX_BYTES + " bytes");
            } else {
                context.fireChannelRead(read.retain());
            }
        } finally {
            read.release();
        }
    }

    private SslHandler begin(ChannelHandlerContext context, ByteBuf first) {
        if (ClientHello.suitsNativeEngine(first.nioBuffer())) {
            engine = requireNonNullElse(nativeEngine.get(), engine);
        }
        SslHandler handler = new SslHandler(engine, handshakeThreads);
        handler.setHandshakeTimeoutMillis(0);
        handler.handshakeFuture().addListener(done -> cancelDeadline());
        context.pipeline().addAfter(context.name(), null, handler);
        return handler;
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    private static void refuse(ChannelHandlerContext context, String reason) {
        context.fireExceptionCaught(new IllegalStateException(new SSLException(reason)));
    }
}
