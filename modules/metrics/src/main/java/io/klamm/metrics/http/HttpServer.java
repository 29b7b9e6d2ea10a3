package io.klamm.metrics.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** An open port, with one event loop for its sockets and a few threads for its routes. */
final class HttpServer {
    static final int MAX_CONNECTIONS = 256;
    private static final int ROUTE_THREADS = 4;
    private static final long IDLE_THREAD_SECONDS = 60;
    private static final long STOP_SECONDS = 5;

    private final ThreadPoolExecutor routeThreads = new ThreadPoolExecutor(
            ROUTE_THREADS,
            ROUTE_THREADS,
            IDLE_THREAD_SECONDS,
            SECONDS,
            new LinkedBlockingQueue<>(MAX_CONNECTIONS),
            new DefaultThreadFactory("klamm-http-route", true));
    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("klamm-http", true), NioIoHandler.newFactory());

    /** The event loop owns it. */
    private int connections;

    HttpServer() {
        routeThreads.allowCoreThreadTimeOut(true);
    }

    Executor routeThreads() {
        return routeThreads;
    }

    /** Returns the address that it has taken. */
    InetSocketAddress listen(InetSocketAddress address, Router router, Duration patience) throws IOException {
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channelFactory((ChannelFactory<ServerChannel>) NioServerSocketChannel::new)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel socket) {
                        admit(socket, router, patience);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(bound.cause().getMessage(), bound.cause());
        }
        return (InetSocketAddress) bound.channel().localAddress();
    }

    private void admit(Channel socket, Router router, Duration patience) {
        if (connections == MAX_CONNECTIONS) {
            ChannelFuture unused = socket.close();
            return;
        }
        connections++;
        socket.closeFuture().addListener(closed -> connections--);
        HttpConnection.serve(socket.pipeline(), router, patience);
    }

    void close() throws InterruptedException {
        routeThreads.shutdown();
        loop.shutdownGracefully(0, STOP_SECONDS, SECONDS).await(STOP_SECONDS, SECONDS);
        routeThreads.awaitTermination(STOP_SECONDS, SECONDS);
    }
}
