package io.klamm.console;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.klamm.console.visit.Gate;
import io.klamm.console.visit.Host;
import io.klamm.console.visit.Refusal;
import io.klamm.core.http.HttpCall;
import io.klamm.core.http.HttpReply;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Everything below {@code /console/}: the guards that all of it passes, the files, and the threads for the rest. */
final class Site {
    static final String ROOT = "/console/";

    private static final String API = ROOT + "api/";
    private static final int THREADS = 4;
    private static final int MAX_WAITING = 32;
    private static final long STOP_SECONDS = 5;
    private static final Pattern FILE = Pattern.compile("[a-z]+\\.(html|css|js|svg)");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");

    /** With Trusted Types and no policy, the browser refuses to parse any string as markup. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'; trusted-types 'none'";

    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.MINUTES,
            new ArrayBlockingQueue<>(MAX_WAITING),
            new ThreadFactoryBuilder()
                    .setNameFormat("klamm-console-%d")
                    .setDaemon(true)
                    .build());
    private final Host host;
    private final Api api;

    Site(Host host) {
        this.host = host;
        api = new Api(host);
        threads.allowCoreThreadTimeOut(true);
    }

    CompletionStage<HttpReply> serve(HttpCall call) {
        return route(call)
                .thenApply(reply -> reply.with("Content-Security-Policy", POLICY)
                        .with("Cache-Control", "no-store")
                        .with("Referrer-Policy", "same-origin")
                        .with("Cross-Origin-Resource-Policy", "same-origin")
                        .with("Cross-Origin-Opener-Policy", "same-origin"));
    }

    private CompletionStage<HttpReply> route(HttpCall call) {
        try {
            Gate.admit(call, host.config().current());
            return call.path().startsWith(API)
                    ? CompletableFuture.supplyAsync(
                            () -> api.answer(call.path().substring(API.length()), call), threads)
                    : completedFuture(file(call));
        } catch (Refusal refusal) {
            return completedFuture(HttpReply.text(refusal.status(), String.valueOf(refusal.getMessage())));
        } catch (RejectedExecutionException full) {
            return completedFuture(HttpReply.text(503, "The console is busy."));
        }
    }

    private static HttpReply file(HttpCall call) {
        if (!call.onlyReads()) {
            return HttpReply.readOnly();
        }
        Matcher name = FILE.matcher(
                call.path().equals(ROOT) ? "index.html" : call.path().substring(ROOT.length()));
        try (InputStream in = name.matches() ? Site.class.getResourceAsStream("page/" + name.group()) : null) {
            return in == null
                    ? HttpReply.text(404, "The console has no such file.")
                    : HttpReply.of(200, requireNonNull(TYPES.get(name.group(1))), in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void close() throws InterruptedException {
        threads.shutdownNow();
        threads.awaitTermination(STOP_SECONDS, SECONDS);
        api.close();
    }
}
