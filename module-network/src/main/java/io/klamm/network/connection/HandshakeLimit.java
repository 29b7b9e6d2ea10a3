package io.klamm.network.connection;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import javax.net.ssl.SSLException;

/** Stands before TLS until the handshake is done, since Netty keeps all that comes while a step waits for a thread. */
final class HandshakeLimit extends ChannelInboundHandlerAdapter {
    private static final int MAX_BYTES = 2 << 20;

    private final SslHandler tls;
    private long bytes;

    HandshakeLimit(SslHandler tls) {
        this.tls = tls;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (!tls.handshakeFuture().isDone() && message instanceof ByteBuf read) {
            bytes += read.readableBytes();
            if (bytes > MAX_BYTES) {
                read.release();
                context.fireExceptionCaught(
                        new IllegalStateException(new SSLException("the handshake has over " + MAX_BYTES + " bytes")));
                return;
            }
        }
        context.fireChannelRead(message);
    }
}
