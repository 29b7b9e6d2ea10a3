package io.klamm.network.counts;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.klamm.core.metrics.Spread;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** The requests of one API, or of one kind of Fetch. Any thread may count, and nothing is allocated. */
@SuppressWarnings("EnumOrdinal") // An ordinal only picks a counter, and is never stored.
public final class ApiCounts {
    /** One for each error code from -1 on. */
    private static final int ERROR_SLOTS =
            Arrays.stream(Errors.values()).mapToInt(Errors::code).max().orElseThrow() + 2;

    /** The stretches of a request's life, each with the name of Kafka's histogram. */
    enum Time {
        QUEUE("RequestQueueTimeMs"),
        LOCAL("LocalTimeMs"),
        REMOTE("RemoteTimeMs"),
        RESPONSE_QUEUE("ResponseQueueTimeMs"),
        SEND("ResponseSendTimeMs"),
        TOTAL("TotalTimeMs"),
        THROTTLE("ThrottleTimeMs");

        final String histogram;

        Time(String histogram) {
            this.histogram = histogram;
        }
    }

    final Spread requestBytes = new Spread();
    private final Spread[] nanos =
            Stream.generate(Spread::new).limit(Time.values().length).toArray(Spread[]::new);

    /** The last is for a version of ApiVersions that is newer than this broker. */
    private final AtomicLongArray byVersion;

    private final AtomicLongArray byError = new AtomicLongArray(ERROR_SLOTS);

    ApiCounts(ApiKeys api) {
        byVersion = new AtomicLongArray(api.latestVersion() + 2);
    }

    public void asked(short version) {
        int last = byVersion.length() - 1;
        byVersion.incrementAndGet(version < 0 ? last : Math.min(version, last));
    }

    /** For a request that stands for {@code weight} of them; see {@link Sampler}. */
    public void began(int weight, int sizeBytes, long queuedNanos) {
        requestBytes.record(sizeBytes, weight);
        of(Time.QUEUE).record(queuedNanos, weight);
    }

    /** Takes the moments of such a request, in their order. */
    public void ended(
            int weight,
            long seenNanos,
            long startNanos,
            long handledNanos,
            long answeredNanos,
            long sendingNanos,
            long throttledMs) {
        long sentNanos = System.nanoTime();
        of(Time.LOCAL).record(handledNanos - startNanos, weight);
        of(Time.REMOTE).record(answeredNanos - handledNanos, weight);
        of(Time.RESPONSE_QUEUE).record(sendingNanos - answeredNanos, weight);
        of(Time.SEND).record(sentNanos - sendingNanos, weight);
        of(Time.TOTAL).record(sentNanos - seenNanos, weight);
        of(Time.THROTTLE).record(MILLISECONDS.toNanos(throttledMs), weight);
    }

    /** Counts one error code of a reply, {@code NONE} too. */
    public void answered(short errorCode) {
        byError.incrementAndGet(errorCode >= 0 && errorCode < ERROR_SLOTS - 1 ? errorCode + 1 : 0);
    }

    Spread of(Time time) {
        return nanos[time.ordinal()];
    }

    int versions() {
        return byVersion.length();
    }

    long requests(int version) {
        return byVersion.get(version);
    }

    long answers(Errors error) {
        return byError.get(error.code() + 1);
    }
}
