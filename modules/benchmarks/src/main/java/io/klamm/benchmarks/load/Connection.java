package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;
import static io.klamm.benchmarks.load.Wire.putString;
import static io.klamm.benchmarks.load.Wire.skip;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import javax.net.ssl.SSLContext;
import org.apache.kafka.common.protocol.ApiKeys;
import org.jspecify.annotations.Nullable;

/** Frames requests and responses on one loopback socket. Each request is a write of its own, as with real clients. */
final class Connection implements Closeable {
    static final int PATIENCE_MS = 60_000;

    private static final int MAX_RESPONSE_BYTES = 64 << 20;
    private static final int HEADROOM_BYTES = 512;

    private final SocketChannel channel;
    private final Transport transport;
    private final Selector selector;
    private ByteBuffer out;
    private ByteBuffer in;
    private int asked;
    private int answered;

    Connection(int port, @Nullable SSLContext tls) throws IOException {
        channel = SocketChannel.open();
        selector = Selector.open();
        Transport plain = new PlainTransport(channel);
        transport = tls == null ? plain : new TlsTransport(plain, tls);
        out = transport.allocate(1024).limit(0);
        in = transport.allocate(4096).limit(0);
        try {
            channel.socket().connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), PATIENCE_MS);
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            if (transport instanceof TlsTransport secure) {
                secure.shakeHands(this::await);
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Makes room for requests whose variable part takes {@code bytes}. */
    void reserve(int bytes) {
        if (out.capacity() < bytes + HEADROOM_BYTES) {
            out = transport.allocate(bytes + HEADROOM_BYTES).limit(0);
        }
    }

    /** Writes a request's header, up to the tagged fields of a flexible version. */
    ByteBuffer begin(ApiKeys api, int version) {
        return putString(
                out.clear().putInt(0).putShort(api.id).putShort((short) version).putInt(asked++), "load");
    }

    void end() {
        out.putInt(0, out.position() - 4).flip();
    }

    /** Returns whether all of the ended request is on its way. */
    boolean flush() throws IOException {
        return transport.write(out);
    }

    void send() throws IOException {
        while (!flush()) {
            await(SelectionKey.OP_WRITE);
        }
    }

    /** Takes what has arrived, without waiting. Call it again for as long as {@link #holdsInput}. */
    void fill() throws IOException {
        int frame = in.remaining() >= 4 ? in.getInt(in.position()) + 4 : 4;
        checkState(frame >= 4 && frame < MAX_RESPONSE_BYTES, "A response claims %s bytes", frame);
        if (frame > in.capacity()) {
            in = transport.allocate(frame + frame / 4).put(in);
        } else if (in.position() > 0) {
            in.compact();
        } else {
            in.position(in.limit()).limit(in.capacity());
        }
        transport.read(in);
        in.flip();
    }

    boolean holdsInput() {
        return transport.holdsInput();
    }

    /** The next whole response, from behind its correlation id. It is valid until the next fill. */
    @Nullable
    ByteBuffer poll() {
        if (in.remaining() < 4 || in.remaining() - 4 < in.getInt(in.position())) {
            return null;
        }
        int size = in.getInt();
        ByteBuffer frame = in.slice(in.position(), size);
        skip(in, size);
        checkState(answered < asked && frame.getInt() == answered, "A response is out of order");
        answered++;
        return frame;
    }

    /** Ends and sends the request, and waits for its response. */
    ByteBuffer call() throws IOException {
        end();
        send();
        ByteBuffer frame;
        while ((frame = poll()) == null) {
            if (!holdsInput()) {
                await(SelectionKey.OP_READ);
            }
            fill();
        }
        return frame;
    }

    void await(int operation) throws IOException {
        channel.register(selector, operation);
        if (selector.select(key -> {}, PATIENCE_MS) == 0) {
            throw new IOException("The broker has been silent for " + PATIENCE_MS + " ms");
        }
    }

    /** Hands the waiting over to {@code shared}, so that the kernel has only one selector to tell of an event. */
    void moveTo(Selector shared, Object attachment) throws IOException {
        selector.close();
        channel.register(shared, SelectionKey.OP_WRITE, attachment);
    }

    @Override
    public void close() throws IOException {
        selector.close();
        channel.close();
    }
}
