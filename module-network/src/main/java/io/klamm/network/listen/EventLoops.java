package io.klamm.network.listen;

import io.klamm.network.counts.ListenerCounts;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * The {@code num.network.threads} that serve connections. A connection stays on its loop, so a loop that a resize has
 * made surplus gets no new ones and ends with its last. The acceptor thread owns it.
 */
final class EventLoops {
    private static final long STOP_SECONDS = 10;

    private final Transport transport;
    private final ListenerCounts counts;
    private final ThreadFactory threads = new DefaultThreadFactory("klamm-network", true);
    private final List<EventLoop> active = new ArrayList<>();
    private final Map<EventLoop, Integer> connections = new HashMap<>();
    private int size;
    private int turn;

    EventLoops(Transport transport, ListenerCounts counts) {
        this.counts = counts;
        this.transport = transport;
    }

    void resize(int size) {
        this.size = size;
        while (active.size() > size) {
            endIfUnused(active.remove(active.size() - 1));
        }
    }

    /** The loop for a new connection, until that is given back with {@link #release}. */
    EventLoop take() {
        turn = nextNumber();
        if (turn == active.size()) {
            int number = turn;
            active.add(transport.newLoop(task -> counts.runs(number, threads.newThread(task))));
        }
        EventLoop loop = active.get(turn++);
        connections.merge(loop, 1, Integer::sum);
        return loop;
    }

    /** The number of the loop that {@link #take} gives next. */
    int nextNumber() {
        return Math.min(turn % size, active.size());
    }

    void release(EventLoop loop) {
        connections.merge(loop, -1, Integer::sum);
        if (!active.contains(loop)) {
            endIfUnused(loop);
        }
    }

    private void endIfUnused(EventLoop loop) {
        if (connections.remove(loop, 0)) {
            Future<?> unused = end(loop);
        }
    }

    /** Ends every loop, and returns what to wait for. */
    List<Future<?>> endAll() {
        return connections.keySet().stream().<Future<?>>map(EventLoops::end).toList();
    }

    static Future<?> end(EventLoop loop) {
        return loop.shutdownGracefully(0, STOP_SECONDS, TimeUnit.SECONDS);
    }
}
