package io.klamm.network.listen;

import io.klamm.config.BrokerConfig;
import io.klamm.config.Listener;
import io.klamm.config.LiveConfig;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Refuses a change of listeners that could not be honoured, while the ones that work are still there. */
final class ListenerGuard implements LiveConfig.Guard {
    @Override
    public Optional<String> objection(BrokerConfig current, BrokerConfig proposed, Set<String> named) {
        List<Listener> bound = current.network().listeners();
        for (Listener next : proposed.network().listeners()) {
            if (bound.stream().anyMatch(old -> old.name().equals(next.name()) && old.protocol() != next.protocol())) {
                return Optional.of(
                        "The security protocol of listener " + next.name() + " cannot change while the broker runs.");
            }
        }
        return proposed.network().listeners().stream()
                .filter(listener -> !bound.contains(listener))
                .flatMap(listener -> tryBind(listener, bound).stream())
                .findFirst();
    }

    private static Optional<String> tryBind(Listener listener, List<Listener> bound) {
        // A port that this broker holds is freed by the change itself, so only the host is tried then.
        boolean ours = bound.stream().anyMatch(old -> old.port() == listener.port());
        InetSocketAddress address = addressOf(listener);
        try (ServerSocket probe = new ServerSocket()) {
            probe.setReuseAddress(true);
            probe.bind(ours && !address.isUnresolved() ? new InetSocketAddress(address.getAddress(), 0) : address);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(cannotBind(listener, e));
        }
    }

    static InetSocketAddress addressOf(Listener listener) {
        return listener.host().isEmpty()
                ? new InetSocketAddress(listener.port())
                : new InetSocketAddress(listener.host(), listener.port());
    }

    static String cannotBind(Listener listener, Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (addressOf(listener).isUnresolved()) {
            return "The host of " + listener + " in listeners does not resolve.";
        }
        return message.contains("in use")
                ? "Port " + listener.port() + " is already in use, so " + listener + " in listeners cannot have it."
                : "Cannot bind " + listener + " in listeners: " + message + ".";
    }
}
