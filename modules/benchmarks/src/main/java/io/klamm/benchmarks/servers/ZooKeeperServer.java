package io.klamm.benchmarks.servers;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.benchmarks.host.Child;
import io.klamm.benchmarks.host.Moment;
import io.klamm.benchmarks.host.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;

/** One ZooKeeper on loopback. */
record ZooKeeperServer(Child child, Path folder, int port) {
    /** Returns once it serves. */
    static ZooKeeperServer start(Distribution kafka, Sandbox sandbox) throws IOException {
        Path folder = sandbox.newFolder();
        int port = sandbox.freePort();
        Path config = Settings.write(
                folder.resolve("zoo.cfg"),
                Map.of(
                        "dataDir",
                        folder.resolve("data"),
                        "clientPortAddress",
                        "127.0.0.1",
                        "clientPort",
                        port,
                        "tickTime",
                        500,
                        "maxSessionTimeout",
                        60_000,
                        "maxClientCnxns",
                        0,
                        "admin.enableServer",
                        false));
        Child child = sandbox.start("ZooKeeper", kafka.command(Tool.ZOOKEEPER, config));
        Moment giveUp = Moment.in(90);
        while (!serves(port)) {
            child.requireAlive();
            checkState(!giveUp.hasPassed(), "ZooKeeper did not start");
            Moment.sleep(0.02);
        }
        return new ZooKeeperServer(child, folder, port);
    }

    private static boolean serves(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(1_000);
            socket.getOutputStream().write("srvr".getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8).contains("Mode:");
        } catch (IOException e) {
            return false;
        }
    }
}
