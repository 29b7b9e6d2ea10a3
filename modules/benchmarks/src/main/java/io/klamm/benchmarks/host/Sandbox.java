package io.klamm.benchmarks.host;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out processes, folders and ports, and takes all back when it is closed or the JVM ends. Its monitor guards it. */
public final class Sandbox implements AutoCloseable {
    /** Below the ephemeral range, so that no client takes a port while its broker is down. */
    private static final int FIRST_PORT = 20_000;

    private static final int LAST_PORT = 32_000;

    private final Path root = Files.createTempDirectory("klamm-race-");
    private final List<Child> children = new ArrayList<>();
    private final Set<Integer> ports = new HashSet<>();
    private boolean closed;

    public Sandbox() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public synchronized Path newFolder() throws IOException {
        requireOpen();
        return Files.createTempDirectory(root, "");
    }

    public synchronized int freePort() {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(FIRST_PORT, LAST_PORT);
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                if (ports.add(probe.getLocalPort())) {
                    return port;
                }
            } catch (BindException e) {
                // It is taken, so another is drawn.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /**
     * The child runs on this process's JDK, and in a session of its own, as a service does. Linux schedules each session as
     * a group, and a broker in the load generator's would preempt it at every request.
     */
    public synchronized Child start(String name, List<String> command) throws IOException {
        requireOpen();
        Path log = Files.createTempFile(root, "", ".log");
        ProcessBuilder builder = new ProcessBuilder(Lists.asList("setsid", command.toArray(String[]::new)))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Child child = new Child(name, builder.start(), log);
        children.add(child);
        child.process().getOutputStream().close();
        return child;
    }

    public static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    public synchronized void remove(Path folder) {
        try {
            if (Files.exists(folder)) {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized boolean isClosed() {
        return closed;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The race was stopped");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        children.forEach(Child::kill);
        remove(root);
    }
}
