package io.klamm.network.listen;

import io.klamm.config.Listener;
import io.klamm.core.security.Door;
import io.klamm.network.connection.Connection;
import io.klamm.network.counts.AcceptCounts;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** One listener's server socket, and the connections that came through it. The acceptor thread owns it. */
final class Port extends ChannelInboundHandlerAdapter {
    final Listener listener;
    final Door door;
    final AcceptCounts counts;
    final ServerSocketChannel socket;

    /** Accepted but not admitted. The socket is not read while there are any, so one read's worth is the most. */
    final Queue<SocketChannel> held = new ArrayDeque<>();

    final Map<SocketChannel, Connection> open = new HashMap<>();

    /** Whether a timer will take up accepting again. */
    boolean paused;

    private final Acceptor acceptor;

    Port(Listener listener, Door door, ServerSocketChannel socket, Acceptor acceptor, AcceptCounts counts) {
        this.counts = counts;
        this.door = door;
        this.listener = listener;
        this.socket = socket;
        this.acceptor = acceptor;
    }

    int number() {
        return socket.localAddress().getPort();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
        held.add((SocketChannel) accepted);
        acceptor.admit(this);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        acceptor.acceptFailed(this, cause);
    }
}
