package io.klamm.network.counts;

import com.google.common.collect.Maps;
import io.klamm.config.Listener;
import io.klamm.config.LiveConfig;
import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.Columns;
import io.klamm.core.metrics.IdleTime;
import io.klamm.core.metrics.MetricSource;
import jakarta.inject.Inject;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The counts of all listeners and event loops, which are numbered from 0. Any thread may call it. */
public final class ListenerCounts implements MetricSource {
    private static final String SOCKETS = "kafka.server:type=socket-server-metrics";

    private record Place(String listener, int loop) {
        List<String> tags() {
            return List.of("listener", listener, "networkProcessor", Integer.toString(loop));
        }
    }

    private record Greeted(Place place, SocketCounts.Software software) {
        List<String> tags() {
            List<String> tags = new ArrayList<>(
                    List.of("clientSoftwareName", software.name(), "clientSoftwareVersion", software.version()));
            tags.addAll(place.tags());
            return tags;
        }
    }

    private final LiveConfig config;
    private final Map<Place, SocketCounts> sockets = new ConcurrentHashMap<>();
    private final Map<String, AcceptCounts> accepts = new ConcurrentHashMap<>();
    private final Map<Integer, Thread> threads = new ConcurrentHashMap<>();
    private final Map<Integer, IdleTime> idleTimes = new ConcurrentHashMap<>();
    private final IdleTime averageIdleTime = new IdleTime();

    @Inject
    ListenerCounts(LiveConfig config) {
        this.config = config;
    }

    public SocketCounts of(String listener, int loop) {
        return of(new Place(listener, loop));
    }

    private SocketCounts of(Place place) {
        return sockets.computeIfAbsent(place, unused -> new SocketCounts());
    }

    public AcceptCounts of(String listener) {
        return accepts.computeIfAbsent(listener, unused -> new AcceptCounts());
    }

    /** Returns {@code thread}, which runs that loop from now on. */
    public Thread runs(int loop, Thread thread) {
        threads.put(loop, thread);
        return thread;
    }

    @Override
    public void declare(Catalog catalog) {
        declareSockets(catalog);
        catalog.each(this::listeners, listener -> List.of("listener", listener))
                .under(SOCKETS)
                .rate(
                        "connection-accept-rate",
                        listener -> of(listener).accepted.doubleValue())
                .average(
                        "connection-accept-throttle-time",
                        listener -> of(listener).byListener.sumMs.sum(),
                        listener -> of(listener).byListener.count.sum())
                .average(
                        "ip-connection-accept-throttle-time",
                        listener -> of(listener).byAddress.sumMs.sum(),
                        listener -> of(listener).byAddress.count.sum());
        catalog.each(this::loops, loop -> List.of("networkProcessor", loop.toString()))
                .under("kafka.network:type=Processor")
                .shareGauge(
                        "IdlePercent",
                        loop -> idleTimes
                                .computeIfAbsent(loop, unused -> new IdleTime())
                                .nanos(() -> cpuNanos(loop), 1));
        catalog.of(this)
                .under(SOCKETS)
                .rate(
                        "broker-connection-accept-rate",
                        all -> accepts.values().stream()
                                .mapToDouble(each -> each.accepted.doubleValue())
                                .sum())
                .under("kafka.network:type=SocketServer")
                .shareGauge("NetworkProcessorAvgIdlePercent", ListenerCounts::averageIdleNanos)
                .gauge(
                        "ExpiredConnectionsKilledCount",
                        all -> sockets.values().stream()
                                .mapToDouble(each -> (double) each.expiredLogins())
                                .sum());
    }

    private void declareSockets(Catalog catalog) {
        Columns<Place> places = catalog.each(this::places, Place::tags)
                .under(SOCKETS)
                .value("connection-count", place -> (double) of(place).open())
                .total("expired-connections-killed-count", place -> of(place).expiredLogins())
                .rateAndTotal(
                        "network-io",
                        place -> of(place).of(SocketCounts.Event.RECEIVED)
                                + of(place).of(SocketCounts.Event.SENT))
                .averageAndMax("request-size", place -> of(place).replyBytes.counts());
        for (SocketCounts.Event event : SocketCounts.Event.values()) {
            places.rateAndTotal(event.metric, place -> of(place).of(event));
        }
        catalog.each(this::greeted, Greeted::tags)
                .under(SOCKETS)
                .value("connections", row -> of(row.place()).softwares.count(row.software()));
    }

    private List<String> listeners() {
        return config.current().network().listeners().stream()
                .map(Listener::name)
                .toList();
    }

    private List<Integer> loops() {
        return IntStream.range(0, config.current().network().networkThreads())
                .boxed()
                .toList();
    }

    /** A listener or loop that has gone is shown for as long as it has connections. */
    private Set<Place> places() {
        Set<Place> places = new LinkedHashSet<>();
        listeners().forEach(listener -> loops().forEach(loop -> places.add(new Place(listener, loop))));
        places.addAll(Maps.filterValues(sockets, counts -> counts.open() > 0).keySet());
        return places;
    }

    private List<Greeted> greeted() {
        List<Greeted> all = new ArrayList<>();
        sockets.forEach((place, counts) ->
                counts.softwares.elementSet().forEach(software -> all.add(new Greeted(place, software))));
        return all;
    }

    private long averageIdleNanos() {
        List<Integer> loops = loops();
        return averageIdleTime.nanos(
                () -> loops.stream().mapToLong(this::cpuNanos).sum(), loops.size());
    }

    /** A loop waits for nothing but its sockets, so it is idle when it is off the processor. */
    private long cpuNanos(int loop) {
        Thread thread = threads.get(loop);
        return thread == null
                ? 0
                : Math.max(0, ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()));
    }
}
