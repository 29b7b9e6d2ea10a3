package io.klamm.txn.post;

import io.klamm.config.LiveConfig;
import io.klamm.config.NetworkConfig;
import io.klamm.core.api.Peers;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.Images;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.protocol.ApiMessage;
import org.jspecify.annotations.Nullable;

/**
 * Takes items to other brokers. Each broker has one connection and one request in flight, and what comes meanwhile goes
 * together in the next. Its loop owns it.
 *
 * @param <I> one thing to ask
 * @param <R> the reply to a request for several
 */
final class Courier<I, R extends ApiMessage> {
    private static final int MAX_WAITING = 100_000;
    private static final int MAX_REPLY_BYTES = 64 << 20;

    /** One API's requests and replies. */
    interface Format<I, R> {
        Class<R> replyType();

        /** Moves as many of {@code waiting} to {@code taken} as one request holds, and at least one. */
        ApiMessage pack(Deque<I> waiting, List<I> taken);

        /** Answers each of {@code taken}; without a reply, their outcome is unknown. */
        void unpack(List<I> taken, @Nullable R reply);
    }

    private final class Route {
        final int brokerId;
        final Deque<I> waiting = new ArrayDeque<>();
        Peers.@Nullable Link link;
        long linkedEpoch;
        int failedLinks;
        boolean busy;

        Route(int brokerId) {
            this.brokerId = brokerId;
        }
    }

    private final Format<I, R> format;
    private final Peers.Loop loop;
    private final Images images;
    private final LiveConfig config;
    private final Map<Integer, Route> routes = new HashMap<>();

    Courier(Format<I, R> format, Peers.Loop loop, Images images, LiveConfig config) {
        this.format = format;
        this.loop = loop;
        this.images = images;
        this.config = config;
    }

    void send(int brokerId, I item) {
        Route route = routes.computeIfAbsent(brokerId, Route::new);
        if (route.waiting.size() >= MAX_WAITING) {
            format.unpack(List.of(item), null);
            return;
        }
        route.waiting.add(item);
        if (!route.busy) {
            route.busy = true;
            // As a task of its own, so that those which come together go in one request.
            loop.execute(() -> dispatch(route));
        }
    }

    /** Gives up on the brokers that have lost their registration, whose silence would otherwise last until the time-out. */
    void onBrokers(Map<Integer, BrokerImage> brokers) {
        for (Route route : List.copyOf(routes.values())) {
            BrokerImage broker = brokers.get(route.brokerId);
            if (route.link != null && (broker == null || broker.epoch() != route.linkedEpoch)) {
                route.link.close();
            }
        }
    }

    private void dispatch(Route route) {
        route.busy = !route.waiting.isEmpty();
        if (!route.busy) {
            return;
        }
        NetworkConfig network = config.current().network();
        Peers.Link link = route.link != null ? route.link : dial(route, network);
        if (link == null) {
            giveUp(route);
            return;
        }
        List<I> taken = new ArrayList<>();
        link.send(
                        format.pack(route.waiting, taken),
                        format.replyType(),
                        network.dialling().requestTimeoutMs())
                .whenComplete((reply, failure) -> {
                    route.failedLinks = failure == null ? 0 : route.failedLinks + 1;
                    if (failure == null) {
                        loop.execute(() -> dispatch(route));
                    } else {
                        giveUp(route);
                    }
                    format.unpack(taken, reply);
                });
    }

    private void giveUp(Route route) {
        List<I> waiting = List.copyOf(route.waiting);
        route.waiting.clear();
        route.busy = false;
        format.unpack(waiting, null);
    }

    private Peers.@Nullable Link dial(Route route, NetworkConfig network) {
        BrokerImage broker = images.current().brokers().get(route.brokerId);
        Endpoint endpoint = broker == null ? null : broker.endpoint(network.interBrokerListenerName());
        if (broker == null || endpoint == null) {
            return null;
        }
        Peers.Link link = loop.dial(
                broker.id(),
                endpoint,
                new Peers.Options(network.dialling().setupTimeoutMs(route.failedLinks), -1, MAX_REPLY_BYTES, false));
        route.link = link;
        route.linkedEpoch = broker.epoch();
        link.ended().thenRun(() -> route.link = link.equals(route.link) ? null : route.link);
        return link;
    }
}
