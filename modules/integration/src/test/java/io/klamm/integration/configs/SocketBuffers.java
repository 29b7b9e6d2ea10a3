package io.klamm.integration.configs;

import io.netty.channel.ChannelException;
import io.netty.channel.epoll.Epoll;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The buffers that were asked for on a socket. */
record SocketBuffers(int sendBytes, int receiveBytes) {
    /** Linux doubles each size, to make room for its own bookkeeping. */
    private static final int OVERHEAD = 2;

    /** Finds the other end, which a broker in this JVM holds, among the process's descriptors. */
    static SocketBuffers atTheOtherEndOf(Socket ours) throws IOException {
        Epoll.ensureAvailability();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            io.netty.channel.unix.Socket theirs = descriptors
                    .map(link -> Integer.parseInt(link.getFileName().toString()))
                    .filter(descriptor -> isConnectedTo(descriptor, ours))
                    .map(io.netty.channel.unix.Socket::new)
                    .findFirst()
                    .orElseThrow();
            return new SocketBuffers(theirs.getSendBufferSize() / OVERHEAD, theirs.getReceiveBufferSize() / OVERHEAD);
        }
    }

    private static boolean isConnectedTo(int descriptor, Socket ours) {
        try {
            io.netty.channel.unix.Socket candidate = new io.netty.channel.unix.Socket(descriptor);
            return ours.getLocalSocketAddress().equals(candidate.remoteAddress())
                    && ours.getRemoteSocketAddress().equals(candidate.localAddress());
        } catch (ChannelException noConnectedSocket) {
            return false;
        }
    }
}
