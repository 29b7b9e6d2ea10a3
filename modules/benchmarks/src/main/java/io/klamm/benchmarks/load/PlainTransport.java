package io.klamm.benchmarks.load;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A socket without TLS. */
record PlainTransport(SocketChannel channel) implements Transport {
    @Override
    public ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocateDirect(bytes);
    }

    @Override
    public void read(ByteBuffer into) throws IOException {
        if (channel.read(into) < 0) {
            throw new EOFException("The broker closed the connection");
        }
    }

    @Override
    public boolean holdsInput() {
        return false;
    }

    @Override
    public boolean write(ByteBuffer from) throws IOException {
        if (from.hasRemaining()) {
            channel.write(from);
        }
        return !from.hasRemaining();
    }
}
