package io.klamm.integration.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.collect.MoreCollectors;
import com.google.common.collect.Streams;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;

/** Asks the console as its page does, and keeps the session that a login gives. */
final class Tab {
    static final Map<String, String> ENABLED =
            Map.of("klamm.http.listener", "127.0.0.1:0", "klamm.console.enable", "true");

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Map<String, String> headers = new HashMap<>(Map.of("Klamm-Console-Key", "none"));

    private final String root;

    Tab(TestBroker broker) {
        root = broker.httpUrl();
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    HttpResponse<String> send(String method, String path, String body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(root + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> get(String view) throws Exception {
        return send("GET", "/console/api/" + view, "");
    }

    /** The status and the body, which a refusal has one sentence in. */
    String outcome(String view) throws Exception {
        HttpResponse<String> reply = get(view);
        return reply.statusCode() + " " + reply.body().strip();
    }

    JsonNode data(String view) throws Exception {
        return dataOf(get(view));
    }

    HttpResponse<String> logIn(String mechanism, String user, String password, String... moreFields) throws Exception {
        String form = "mechanism=" + mechanism + "&user=" + encoded(user) + "&password=" + encoded(password);
        HttpResponse<String> reply =
                send("POST", "/console/api/session", String.join("&", Lists.asList(form, moreFields)));
        if (reply.statusCode() == 200) {
            String cookie = reply.headers().firstValue("Set-Cookie").orElseThrow();
            headers.put("Cookie", cookie.substring(0, cookie.indexOf(';')));
            headers.put("Klamm-Console-Key", dataOf(reply).asText());
        }
        return reply;
    }

    private static JsonNode dataOf(HttpResponse<String> reply) throws IOException {
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return new ObjectMapper().readTree(reply.body()).get("data");
    }

    /** The one of {@code rows} that has this text in that field. */
    static JsonNode row(JsonNode rows, String field, String text) {
        return Streams.stream(rows)
                .filter(row -> row.get(field).asText().equals(text))
                .collect(MoreCollectors.onlyElement());
    }
}
