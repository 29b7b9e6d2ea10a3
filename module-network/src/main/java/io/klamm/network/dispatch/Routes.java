package io.klamm.network.dispatch;

import static java.util.Objects.requireNonNull;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Serves;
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
    private final Route[][] byKeyAndVersion;
    private final List<Serves> served = new ArrayList<>();

    @Inject
    Routes(Set<ApiHandler<?, ?>> handlers) {
        int keys = Arrays.stream(ApiKeys.values())
                .mapToInt(api -> api.id + 1)
                .max()
                .orElseThrow();
        byKeyAndVersion = new Route[keys][0];
        handlers.forEach(this::add);
        served.sort(Comparator.comparing(serves -> serves.api().id));
    }

    /** By ascending API key. */
    List<Serves> served() {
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

    private void add(ApiHandler<?, ?> handler) {
        Serves serves = requireNonNull(handler.getClass().getAnnotation(Serves.class), handler + " lacks @Serves");
        ApiKeys api = serves.api();
        if (byKeyAndVersion[api.id].length > 0 || serves.maxVersion() > api.latestVersion()) {
            throw new IllegalStateException(handler + " is a second handler, or serves an unknown version: " + serves);
        }
        // A route's codec reads and writes the very classes that its API's handler names.
        @SuppressWarnings("unchecked")
        ApiHandler<ApiMessage, ApiMessage> typed = (ApiHandler<ApiMessage, ApiMessage>) handler;
        Route[] versions = new Route[serves.maxVersion() + 1];
        for (short version = serves.minVersion(); version < versions.length; version++) {
            versions[version] = new Route(
                    api,
                    version,
                    version < api.oldestVersion() ? LegacyCodecs.of(api, version) : Codec.standard(api, version),
                    typed,
                    serves.pipelined(),
                    api.requestHeaderVersion(version) >= 2,
                    api.responseHeaderVersion(version) >= 1);
        }
        byKeyAndVersion[api.id] = versions;
        served.add(serves);
    }
}
