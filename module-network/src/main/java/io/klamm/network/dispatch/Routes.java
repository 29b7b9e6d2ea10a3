package io.klamm.network.dispatch;

import static java.util.Objects.requireNonNull;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Serves;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.spi.RequestHandler;
import io.klamm.core.time.PluginThreads;
import io.klamm.network.legacy.LegacyCodecs;
import io.klamm.network.login.BareTokens;
import io.klamm.network.wire.Codec;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.jspecify.annotations.Nullable;

/** The table from API key and version to handler, derived from what the modules have bound. It is immutable. */
public final class Routes {
    /** An API's versions, as ApiVersions advertises them. */
    record Served(ApiKeys api, short minVersion, short maxVersion) {}

    private final Route[][] byKeyAndVersion;
    private final List<Served> served = new ArrayList<>();

    @Inject
    Routes(Set<ApiHandler<?, ?>> handlers, Set<RequestHandler> ofModules, PluginThreads pluginThreads) {
        int keys = Arrays.stream(ApiKeys.values())
                .mapToInt(api -> api.id + 1)
                .max()
                .orElseThrow();
        byKeyAndVersion = new Route[keys][0];
        handlers.forEach(this::add);
        ofModules.forEach(handler -> add(handler, pluginThreads));
        served.sort(Comparator.comparing(serves -> serves.api().id));
    }

    /** By ascending API key. */
    List<Served> served() {
        return Collections.unmodifiableList(served);
    }

    /** Null unless this version of this API is served. */
    public @Nullable Route find(short apiKey, short version) {
        if (apiKey < 0 || apiKey >= byKeyAndVersion.length) {
            return null;
        }
        Route[] versions = byKeyAndVersion[apiKey];
        if (version >= 0 && version < versions.length) {
            return versions[version];
        }
        return apiKey == ApiKeys.API_VERSIONS.id ? unknownApiVersions(versions[0], version) : null;
    }

    public Route bareTokens() {
        return new Route(
                ApiKeys.SASL_AUTHENTICATE,
                BareTokens.VERSION,
                new BareTokens(),
                byKeyAndVersion[ApiKeys.SASL_AUTHENTICATE.id][0].handler(),
                false,
                false,
                false);
    }

    /** KIP-511: a client that is newer than this broker gets an answer in version 0, and asks again. */
    private static Route unknownApiVersions(Route oldest, short version) {
        return new Route(oldest.api(), version, oldest.codec(), oldest.handler(), false, false, false);
    }

    private void add(RequestHandler handler, PluginThreads threads) {
        ApiKeys api = handler.api();
        String subject = "The module's handler " + handler.getClass().getName() + " serves " + api.name;
        if (byKeyAndVersion[api.id].length > 0) {
            throw new BootException(subject + ", which has a handler already.");
        }
        if (handler.minVersion() < api.oldestVersion()
                || handler.maxVersion() > api.latestVersion()
                || handler.minVersion() > handler.maxVersion()) {
            throw new BootException(subject + " in versions " + handler.minVersion() + " to " + handler.maxVersion()
                    + "; those that exist are " + api.allVersions() + ".");
        }
        add(new ModuleHandler(handler, threads), new Served(api, handler.minVersion(), handler.maxVersion()), false);
    }

    private void add(ApiHandler<?, ?> handler) {
        Serves serves = requireNonNull(handler.getClass().getAnnotation(Serves.class), handler + " lacks @Serves");
        ApiKeys api = serves.api();
        if (byKeyAndVersion[api.id].length > 0 || serves.maxVersion() > api.latestVersion()) {
            throw new IllegalStateException(handler + " is a second handler, or serves an unknown version: " + serves);
        }
        // A route's codec reads and writes the very classes that its API's handler names.
        @SuppressWarnings("unchecked")
        ApiHandler<ApiMessage, ApiMessage> typed = (ApiHandler<ApiMessage, ApiMessage>) handler;
        add(typed, new Served(api, serves.minVersion(), serves.maxVersion()), serves.pipelined());
    }

    private void add(ApiHandler<ApiMessage, ApiMessage> handler, Served serves, boolean pipelined) {
        ApiKeys api = serves.api();
        Route[] versions = new Route[serves.maxVersion() + 1];
        for (short version = serves.minVersion(); version < versions.length; version++) {
            versions[version] = new Route(
                    api,
                    version,
                    version < api.oldestVersion() ? LegacyCodecs.of(api, version) : Codec.standard(api, version),
                    handler,
                    pipelined,
                    api.requestHeaderVersion(version) >= 2,
                    api.responseHeaderVersion(version) >= 1);
        }
        byKeyAndVersion[api.id] = versions;
        served.add(serves);
    }
}
