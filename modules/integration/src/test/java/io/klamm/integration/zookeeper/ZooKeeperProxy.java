package io.klamm.integration.zookeeper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.klamm.integration.fixture.ExternalZooKeeper;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** Stands between a broker and a ZooKeeper on loopback, and steps in when a chosen request has been answered. */
final class ZooKeeperProxy implements AutoCloseable {
    /** What happens between the server's reply and its delivery. */
    interface Step {
        void run() throws IOException, InterruptedException;
    }

    private record Trap(int opCode, Predicate<String> request, Step step, CompletableFuture<Void> sprung) {}

    private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    private final List<Trap> traps = new CopyOnWriteArrayList<>();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final int serverPort;

    ZooKeeperProxy(ExternalZooKeeper server) throws IOException {
        String address = server.connectString();
        serverPort = Integer.parseInt(address.substring(address.indexOf(':') + 1));
        spawn(this::accept, () -> {});
    }

    String connectString() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    /** The next such request that mentions {@code text} is carried out, and its connection cut before the reply. */
    CompletableFuture<Void> dropReply(int opCode, String text) {
        return beforeReply(opCode, request -> request.contains(text), () -> {
            throw new IOException("The reply is dropped");
        });
    }

    /** The result completes when such a request has come and been answered. */
    CompletableFuture<Void> beforeReply(int opCode, Predicate<String> request, Step step) {
        Trap trap = new Trap(opCode, request, step, new CompletableFuture<>());
        traps.add(trap);
        return trap.sprung();
    }

    private void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            for (Socket socket : List.of(client, server)) {
                socket.setTcpNoDelay(true);
                sockets.add(socket);
            }
            Map<Integer, Trap> trapsByXid = new ConcurrentHashMap<>();
            Step hangUp = () -> {
                client.close();
                server.close();
            };
            spawn(() -> passRequests(client, server, trapsByXid), hangUp);
            spawn(() -> passReplies(server, client, trapsByXid), hangUp);
        }
    }

    /** After the handshake a request begins with its xid and its op code, and a reply with that xid. */
    private void passRequests(Socket from, Socket to, Map<Integer, Trap> trapsByXid) throws IOException {
        write(to, read(from));
        while (true) {
            ByteBuffer frame = read(from);
            String text = ISO_8859_1.decode(frame.duplicate()).toString();
            for (Trap trap : List.copyOf(traps)) {
                if (trap.opCode() == frame.getInt(Integer.BYTES)
                        && trap.request().test(text)
                        && traps.remove(trap)) {
                    trapsByXid.put(frame.getInt(0), trap);
                    break;
                }
            }
            write(to, frame);
        }
    }

    private static void passReplies(Socket from, Socket to, Map<Integer, Trap> trapsByXid)
            throws IOException, InterruptedException {
        write(to, read(from));
        while (true) {
            ByteBuffer frame = read(from);
            Trap trap = trapsByXid.remove(frame.getInt(0));
            if (trap != null) {
                trap.sprung().complete(null);
                trap.step().run();
            }
            write(to, frame);
        }
    }

    private static ByteBuffer read(Socket from) throws IOException {
        DataInputStream in = new DataInputStream(from.getInputStream());
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        return ByteBuffer.wrap(frame);
    }

    private static void write(Socket to, ByteBuffer frame) throws IOException {
        to.getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES + frame.remaining())
                        .putInt(frame.remaining())
                        .put(frame)
                        .array());
    }

    /** {@code loop} ends when its socket closes. */
    private static void spawn(Step loop, Step afterwards) {
        Thread thread = new Thread(
                () -> {
                    try {
                        loop.run();
                    } catch (IOException | InterruptedException closed) {
                        try {
                            afterwards.run();
                        } catch (IOException | InterruptedException failure) {
                            throw new IllegalStateException(failure);
                        }
                    }
                },
                "zookeeper-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
