package io.klamm.benchmarks.load;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;

/** The JDK's TLS, with its default protocol and cipher. Between calls each buffer is ready to be read. */
final class TlsTransport implements Transport {
    private static final int SOCKET_BYTES = 256 << 10;

    /** Blocks until the socket is ready for an operation of {@link SelectionKey}. */
    interface Waiter {
        void await(int operation) throws IOException;
    }

    private final Transport socket;
    private final SSLEngine engine;
    private final ByteBuffer received = ByteBuffer.allocate(SOCKET_BYTES).limit(0);
    private final ByteBuffer unsent = ByteBuffer.allocate(SOCKET_BYTES).limit(0);
    private final ByteBuffer decrypted;

    TlsTransport(Transport socket, SSLContext context) {
        this.socket = socket;
        engine = context.createSSLEngine();
        engine.setUseClientMode(true);
        decrypted = ByteBuffer.allocate(engine.getSession().getApplicationBufferSize())
                .limit(0);
    }

    void shakeHands(Waiter waiter) throws IOException {
        engine.beginHandshake();
        while (engine.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING) {
            switch (engine.getHandshakeStatus()) {
                case NEED_TASK -> engine.getDelegatedTask().run();
                case NEED_WRAP -> {
                    engine.wrap(ByteBuffer.allocate(0), unsent.clear());
                    unsent.flip();
                    while (!socket.write(unsent)) {
                        waiter.await(SelectionKey.OP_WRITE);
                    }
                }
                default -> {
                    if (!decryptRecord()) {
                        waiter.await(SelectionKey.OP_READ);
                        receive();
                    }
                }
            }
        }
    }

    @Override
    public ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes);
    }

    @Override
    public void read(ByteBuffer into) throws IOException {
        receive();
        do {
            int bytes = Math.min(into.remaining(), decrypted.remaining());
            into.put(decrypted.slice(decrypted.position(), bytes));
            Wire.skip(decrypted, bytes);
        } while (!decrypted.hasRemaining() && decryptRecord());
    }

    @Override
    public boolean holdsInput() {
        return decrypted.hasRemaining();
    }

    @Override
    public boolean write(ByteBuffer from) throws IOException {
        while (socket.write(unsent)) {
            if (!from.hasRemaining()) {
                return true;
            }
            unsent.clear();
            while (from.hasRemaining()
                    && unsent.remaining() >= engine.getSession().getPacketBufferSize()) {
                requireProgress(engine.wrap(from, unsent));
            }
            unsent.flip();
        }
        return false;
    }

    private void receive() throws IOException {
        socket.read(received.compact());
        received.flip();
    }

    /** Returns false if no whole record has arrived. */
    private boolean decryptRecord() throws IOException {
        SSLEngineResult result = engine.unwrap(received, decrypted.clear());
        decrypted.flip();
        if (result.getStatus() == Status.BUFFER_UNDERFLOW) {
            return false;
        }
        requireProgress(result);
        return true;
    }

    private static void requireProgress(SSLEngineResult result) throws SSLException {
        if (result.getStatus() != Status.OK || result.bytesConsumed() + result.bytesProduced() == 0) {
            throw new SSLException("TLS cannot go on: " + result);
        }
    }
}
