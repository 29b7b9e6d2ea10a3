package io.klamm.metrics.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.core.http.HttpCall;
import io.klamm.core.http.HttpReply;
import io.klamm.core.http.HttpRoute;
import io.klamm.core.time.Clock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HttpServerTest {
    private final HttpServer server = new HttpServer();
    private final BrokerPhase phase = new BrokerPhase();
    private final List<String> objections = new CopyOnWriteArrayList<>();
    private InetSocketAddress address;

    private record Route(String path, Function<HttpCall, CompletionStage<HttpReply>> answer) implements HttpRoute {
        @Override
        public CompletionStage<HttpReply> serve(HttpCall call) {
            return answer.apply(call);
        }
    }

    private void listen(Duration patience) throws IOException {
        Set<HttpRoute> routes = Set.of(
                new Health(phase, Set.of(() -> objections.stream().findFirst())),
                new Route("/echo/", call -> CompletableFuture.supplyAsync(() -> HttpReply.text(200, describe(call)))),
                new Route("/echo/broken", call -> failedFuture(new IllegalStateException("a secret"))),
                new Route("/silent", call -> new CompletableFuture<>()));
        address = server.listen(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new Router(routes, phase, server.routeThreads(), Clock.SYSTEM),
                patience);
    }

    private void serve() throws IOException {
        listen(Duration.ofMinutes(5));
        phase.start();
    }

    private static String describe(HttpCall call) {
        return String.join(
                "|",
                call.method(),
                call.path(),
                call.parameter("q").orElse(""),
                call.header("X-Thing").orElse(""),
                call.body(),
                call.peer().getAddress().getHostAddress());
    }

    @AfterEach
    void close() throws InterruptedException {
        server.close();
    }

    private Socket connect() throws IOException {
        Socket socket = new Socket(address.getAddress(), address.getPort());
        socket.setSoTimeout(20_000);
        return socket;
    }

    /** All that comes back until the server hangs up. */
    private String exchange(String... pieces) throws IOException {
        try (Socket socket = connect()) {
            socket.setTcpNoDelay(true);
            for (String piece : pieces) {
                socket.getOutputStream().write(piece.getBytes(UTF_8));
            }
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private String get(String path) throws IOException {
        return exchange("GET " + path + " HTTP/1.0\r\n\r\n");
    }

    @Test
    void isLiveThroughoutAndReadyOnlyWhileItServes() throws IOException {
        listen(Duration.ofMinutes(5));
        assertThat(get("/health/live")).startsWith("HTTP/1.1 200");
        assertThat(get("/health/ready")).startsWith("HTTP/1.1 503").contains("starting");
        assertThat(get("/echo/")).startsWith("HTTP/1.1 503");

        phase.start();
        assertThat(get("/health/ready")).startsWith("HTTP/1.1 200");
        objections.add("Not admitted.");
        assertThat(get("/health/ready")).startsWith("HTTP/1.1 503").contains("Not admitted.");

        phase.stop();
        assertThat(get("/health/ready")).startsWith("HTTP/1.1 503").contains("stopping");
        assertThat(get("/health/live")).startsWith("HTTP/1.1 200");
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrderHoweverTheyAreCut() throws IOException {
        serve();
        String requests =
                "POST /echo/a%20b?q=%C3%A4 HTTP/1.1\r\nx-thing: 1\r\nX-THING: 2\r\nContent-Length: 2\r\n\r\nhi"
                        + "HEAD /echo/head HTTP/1.1\r\n\r\n"
                        + "GET /echo/last HTTP/1.1\r\nConnection: close\r\n\r\n";
        for (String[] pieces : List.of(new String[] {requests}, requests.split("", -1))) {
            assertThat(exchange(pieces))
                    .containsSubsequence("POST|/echo/a b|ä|1,2|hi|127.0.0.1", "200 OK", "200 OK", "GET|/echo/last")
                    .doesNotContain("HEAD|");
        }
    }

    @Test
    void badRequestsAreToldTheCause() throws IOException {
        serve();
        assertThat(get("/nothing")).startsWith("HTTP/1.1 404");
        assertThat(get("/echo/%zz")).startsWith("HTTP/1.1 400");
        assertThat(get("/echo/broken")).startsWith("HTTP/1.1 500").doesNotContain("secret");
        assertThat(exchange("nonsense\r\n")).startsWith("HTTP/1.1 400");
        assertThat(exchange("PUT /health/live HTTP/1.0\r\n\r\n")).startsWith("HTTP/1.1 405");
        assertThat(exchange("GET /" + "a".repeat(8190))).startsWith("HTTP/1.1 414");
        assertThat(exchange("GET / HTTP/1.1\r\nA: " + "a".repeat(16_384))).startsWith("HTTP/1.1 431");
        assertThat(exchange("POST / HTTP/1.1\r\nContent-Length: 16385\r\n\r\n")).startsWith("HTTP/1.1 413");
    }

    @Test
    void silenceOnEitherSideEndsTheConnection() throws IOException {
        listen(Duration.ofMillis(500));
        phase.start();
        assertThat(exchange("GET /never-finished")).isEmpty();
        assertThat(get("/silent")).startsWith("HTTP/1.1 504");
    }

    @Test
    void connectionsBeyondTheLimitAreClosed() throws IOException {
        serve();
        List<Socket> held = new ArrayList<>();
        try {
            while (held.size() < HttpServer.MAX_CONNECTIONS) {
                held.add(connect());
            }
            assertThat(exchange()).isEmpty();
            held.get(0).getOutputStream().write("GET /health/live HTTP/1.0\r\n\r\n".getBytes(UTF_8));
            assertThat(held.get(0).getInputStream()).asString(UTF_8).startsWith("HTTP/1.1 200");
        } finally {
            for (Socket socket : held) {
                socket.close();
            }
        }
    }
}
