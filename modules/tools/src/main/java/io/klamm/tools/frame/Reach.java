package io.klamm.tools.frame;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.klamm.core.text.UserText;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** Finds out whether an address takes connections. The clients would try for a minute, and then not name it. */
public final class Reach {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final int PAUSE_MS = 200;
    private static final int MAX_PORT = 65_535;

    private Reach() {}

    /**
     * Returns as soon as one address of a list such as {@code a:9092,b:9092} takes a connection. A server that is just
     * starting gets three seconds.
     */
    public static void any(String addresses) {
        List<InetSocketAddress> targets = Stream.of(addresses.split(",", -1))
                .map(String::strip)
                .filter(address -> !address.isEmpty())
                .map(Reach::parse)
                .toList();
        CompletableFuture<Boolean> reached = new CompletableFuture<>();
        AtomicReference<String> trouble = new AtomicReference<>("there is no answer.");
        for (InetSocketAddress target : targets) {
            // A look-up of a name cannot be cut short, so each address has a thread that nobody waits for.
            Thread knocker = new Thread(() -> knock(target, reached, trouble), "klamm-reach");
            knocker.setDaemon(true);
            knocker.start();
        }
        if (!reached.completeOnTimeout(false, PATIENCE.toMillis(), MILLISECONDS).join()) {
            throw new ToolException("Nothing can be reached at " + addresses + ": " + trouble.get());
        }
    }

    private static InetSocketAddress parse(String address) {
        String host = Utils.getHost(address);
        String digits = address.substring(address.lastIndexOf(':') + 1);
        if (host == null || !digits.matches("[0-9]{1,5}") || Integer.parseInt(digits) > MAX_PORT) {
            throw new ToolException("The address " + UserText.quote(address) + " does not have the form HOST:PORT.");
        }
        return InetSocketAddress.createUnresolved(host, Integer.parseInt(digits));
    }

    private static void knock(
            InetSocketAddress target, CompletableFuture<Boolean> reached, AtomicReference<String> trouble) {
        while (!reached.isDone()) {
            try {
                for (InetAddress host : InetAddress.getAllByName(target.getHostString())) {
                    try (SocketChannel channel = SocketChannel.open()) {
                        channel.socket()
                                .connect(new InetSocketAddress(host, target.getPort()), (int) PATIENCE.toMillis() / 2);
                        reached.complete(true);
                        return;
                    } catch (IOException | UnsupportedAddressTypeException e) {
                        trouble.set(Failures.reason(e));
                    }
                }
            } catch (UnknownHostException e) {
                trouble.set("the name " + target.getHostString() + " is not known.");
            }
            LockSupport.parkNanos(MILLISECONDS.toNanos(PAUSE_MS));
        }
    }
}
