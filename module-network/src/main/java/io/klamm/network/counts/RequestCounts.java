package io.klamm.network.counts;

import static java.util.Objects.requireNonNull;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.Columns;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.metrics.Spread;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** The {@link ApiCounts} of every API that has been asked. Any thread may call it. */
@SuppressWarnings("EnumOrdinal") // An ordinal only picks a counter, and is never stored.
public final class RequestCounts implements MetricSource {
    /** Requests under one of Kafka's names, which for Fetch stands for two kinds. */
    private record Named(String name, List<ApiCounts> parts) {
        long sum(ToLongFunction<ApiCounts> count) {
            return parts.stream().mapToLong(count).sum();
        }

        Spread.Counts merge(Function<ApiCounts, Spread> spread) {
            return parts.stream()
                    .map(spread)
                    .map(Spread::counts)
                    .reduce(Spread.Counts::plus)
                    .orElseThrow();
        }
    }

    private record Versioned(Named api, int version) {}

    private record Answered(Named api, Errors error) {}

    private final AtomicReferenceArray<@Nullable ApiCounts> byApi = new AtomicReferenceArray<>(ApiKeys.values().length);
    private final ApiCounts ofConsumers = new ApiCounts(ApiKeys.FETCH);
    private final ApiCounts ofFollowers = new ApiCounts(ApiKeys.FETCH);

    @Inject
    public RequestCounts() {
        // Alerts watch these from the start.
        of(ApiKeys.PRODUCE);
    }

    public ApiCounts of(ApiKeys api, ApiMessage request) {
        if (request instanceof FetchRequestData fetch) {
            return fetch.replicaId() >= 0 || fetch.replicaState().replicaId() >= 0 ? ofFollowers : ofConsumers;
        }
        return of(api);
    }

    private ApiCounts of(ApiKeys api) {
        if (byApi.get(api.ordinal()) == null) {
            byApi.compareAndSet(api.ordinal(), null, new ApiCounts(api));
        }
        return requireNonNull(byApi.get(api.ordinal()));
    }

    @Override
    public void declare(Catalog catalog) {
        String type = "kafka.network:type=RequestMetrics";
        Columns<Named> apis = catalog.each(this::apis, api -> List.of("request", api.name()))
                .under(type)
                .histogram("RequestBytes", api -> api.merge(counts -> counts.requestBytes));
        for (ApiCounts.Time time : ApiCounts.Time.values()) {
            apis.millis(time.histogram, api -> api.merge(counts -> counts.of(time)));
        }
        catalog.each(
                        this::versions,
                        row -> List.of("request", row.api().name(), "version", Integer.toString(row.version())))
                .under(type)
                .meter("RequestsPerSec", "requests", row -> row.api().sum(counts -> counts.requests(row.version())));
        catalog.each(
                        this::answers,
                        row -> List.of(
                                "request",
                                row.api().name(),
                                "error",
                                row.error().name()))
                .under(type)
                .meter("ErrorsPerSec", "requests", row -> row.api().sum(counts -> counts.answers(row.error())));
    }

    private List<Named> apis() {
        List<Named> apis = wholeApis();
        apis.add(new Named("FetchConsumer", List.of(ofConsumers)));
        apis.add(new Named("FetchFollower", List.of(ofFollowers)));
        return apis;
    }

    private List<Named> wholeApis() {
        List<Named> apis = new ArrayList<>(List.of(new Named(ApiKeys.FETCH.name, List.of(ofConsumers, ofFollowers))));
        for (ApiKeys api : ApiKeys.values()) {
            ApiCounts counts = byApi.get(api.ordinal());
            if (counts != null) {
                apis.add(new Named(api.name, List.of(counts)));
            }
        }
        return apis;
    }

    private List<Versioned> versions() {
        Set<Versioned> used = new LinkedHashSet<>();
        for (Named api : apis()) {
            for (ApiCounts counts : api.parts()) {
                IntStream.range(0, counts.versions())
                        .filter(version -> counts.requests(version) > 0)
                        .forEach(version -> used.add(new Versioned(api, version)));
            }
        }
        return List.copyOf(used);
    }

    private List<Answered> answers() {
        Errors[] errors = Errors.values();
        Set<Answered> given = new LinkedHashSet<>();
        for (Named api : wholeApis()) {
            for (ApiCounts counts : api.parts()) {
                Arrays.stream(errors)
                        .filter(error -> counts.answers(error) > 0)
                        .forEach(error -> given.add(new Answered(api, error)));
            }
        }
        return List.copyOf(given);
    }
}
