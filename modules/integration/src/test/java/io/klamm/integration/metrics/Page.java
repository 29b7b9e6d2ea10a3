package io.klamm.integration.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;

/** One scrape of {@code /metrics}. */
record Page(String text) {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    static Page of(String url) throws IOException, InterruptedException {
        HttpResponse<String> reply = get(url + "/metrics");
        assertThat(reply.statusCode()).isEqualTo(200);
        return new Page(reply.body());
    }

    static HttpResponse<String> get(String url) throws IOException, InterruptedException {
        return HTTP.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString());
    }

    /** The values of the series of that name that have all of {@code labels}, each written {@code key=value}. */
    List<Double> all(String name, String... labels) {
        return text.lines()
                .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
                .filter(line ->
                        Arrays.stream(labels).allMatch(label -> line.contains(label.replaceFirst("=", "=\"") + "\"")))
                .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
                .toList();
    }

    double one(String name, String... labels) {
        List<Double> values = all(name, labels);
        assertThat(values).as(name + Arrays.toString(labels)).hasSize(1);
        return values.get(0);
    }

    double sum(String name, String... labels) {
        return all(name, labels).stream().mapToDouble(Double::doubleValue).sum();
    }
}
