package io.klamm.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.config.LiveConfig;
import io.klamm.console.visit.Host;
import io.klamm.core.http.HttpCall;
import io.klamm.core.http.HttpReply;
import io.klamm.core.http.HttpRoute;
import io.klamm.core.identity.AdvertisedEndpoints;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.security.Doors;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that a boot loads of the console. The rest is made for the first visitor. Its monitor guards that. */
final class ConsoleRoute implements HttpRoute, Service {
    private static final Logger LOG = LoggerFactory.getLogger(ConsoleRoute.class);

    private final Host host;
    private @Nullable Site site;
    private boolean stopped;

    @Inject
    ConsoleRoute(
            LiveConfig config,
            LocalBroker local,
            AdvertisedEndpoints endpoints,
            Doors doors,
            Clock clock,
            Scheduler scheduler) {
        host = new Host(config, local, endpoints, doors, clock, scheduler);
    }

    @Override
    public String path() {
        return "/";
    }

    @Override
    public CompletionStage<HttpReply> serve(HttpCall call) {
        if (call.path().equals("/") || call.path().equals("/console")) {
            return completedFuture(
                    HttpReply.text(302, "The console is at " + Site.ROOT).with("Location", Site.ROOT));
        }
        Site serving = call.path().startsWith(Site.ROOT) ? site() : null;
        return serving == null
                ? completedFuture(HttpReply.text(404, "Nothing is served at this path."))
                : serving.serve(call);
    }

    private synchronized @Nullable Site site() {
        if (site == null && !stopped) {
            site = new Site(host);
        }
        return site;
    }

    @Override
    public Stage stage() {
        return Stage.SERVE;
    }

    @Override
    public void start() {
        if (host.config().current().metrics().httpListener().isEmpty()) {
            LOG.warn("klamm.console.enable is true, but there is no console without klamm.http.listener");
        }
    }

    @Override
    public synchronized void stop() throws InterruptedException {
        stopped = true;
        if (site != null) {
            site.close();
        }
    }
}
