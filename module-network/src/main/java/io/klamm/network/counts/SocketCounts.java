package io.klamm.network.counts;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.core.metrics.Spread;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** The connections of one listener on one event loop. Any thread may count, though mostly that loop does. */
@SuppressWarnings("EnumOrdinal") // An ordinal only picks a counter, and is never stored.
public final class SocketCounts {
    private static final int MAX_SOFTWARES = 100;
    private static final int MAX_SOFTWARE_CHARS = 100;

    /** What is counted, each with the start of the names that Kafka gives its rate and its total. */
    public enum Event {
        OPENED("connection-creation"),
        CLOSED("connection-close"),
        /** Kafka's broker names it as a client would. */
        RECEIVED("response"),
        SENT("request"),
        BYTES_IN("incoming-byte"),
        BYTES_OUT("outgoing-byte"),
        LOGGED_IN("successful-authentication"),
        LOGIN_FAILED("failed-authentication"),
        LOGGED_IN_AGAIN("successful-reauthentication"),
        LOGIN_AGAIN_FAILED("failed-reauthentication");

        final String metric;

        Event(String metric) {
            this.metric = metric;
        }
    }

    /** What a client calls itself in ApiVersions. */
    public record Software(String name, String version) {}

    final Spread replyBytes = new Spread();
    final Multiset<Software> softwares = ConcurrentHashMultiset.create();
    private final AtomicLongArray events = new AtomicLongArray(Event.values().length);
    private final AtomicLong expiredLogins = new AtomicLong();

    public void count(Event event) {
        events.incrementAndGet(event.ordinal());
    }

    public void received(int sizeBytes) {
        count(Event.RECEIVED);
        events.addAndGet(Event.BYTES_IN.ordinal(), sizeBytes);
    }

    /** {@code weight} is its request's, as the {@link Sampler} gave it. */
    public void sent(int sizeBytes, int weight) {
        count(Event.SENT);
        events.addAndGet(Event.BYTES_OUT.ordinal(), sizeBytes);
        if (weight > 0) {
            replyBytes.record(sizeBytes, weight);
        }
    }

    public void loginExpired() {
        expiredLogins.incrementAndGet();
    }

    /** Counts a connection under its software until {@link #left}. Null if the name is missing, too long or one too many. */
    public @Nullable Software greeted(String name, String version) {
        Software software = new Software(name, version);
        if (name.isEmpty()
                || name.length() + version.length() > MAX_SOFTWARE_CHARS
                || (softwares.elementSet().size() >= MAX_SOFTWARES && !softwares.contains(software))) {
            return null;
        }
        softwares.add(software);
        return software;
    }

    public void left(@Nullable Software software) {
        count(Event.CLOSED);
        softwares.remove(software);
    }

    long of(Event event) {
        return events.get(event.ordinal());
    }

    long open() {
        long closed = of(Event.CLOSED);
        return of(Event.OPENED) - closed;
    }

    long expiredLogins() {
        return expiredLogins.get();
    }
}
