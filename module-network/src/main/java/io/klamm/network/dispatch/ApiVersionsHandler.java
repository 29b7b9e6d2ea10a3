package io.klamm.network.dispatch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Features;
import io.klamm.core.api.Serves;
import io.klamm.core.identity.LocalBroker;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.util.concurrent.CompletionStage;
import java.util.regex.Pattern;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Tells a client which versions of which APIs have a handler. */
@Serves(api = ApiKeys.API_VERSIONS, minVersion = 0, maxVersion = ApiVersionsHandler.MAX_VERSION)
public final class ApiVersionsHandler implements ApiHandler<ApiVersionsRequestData, ApiVersionsResponseData> {
    static final short MAX_VERSION = 5;

    private static final Pattern SOFTWARE = Pattern.compile("[a-zA-Z0-9]([a-zA-Z0-9.-]*[a-zA-Z0-9])?");

    /** The routes include this handler, so they are looked up late. */
    private final Provider<Routes> routes;

    private final LocalBroker broker;
    private final Features features;

    @Inject
    ApiVersionsHandler(Provider<Routes> routes, LocalBroker broker, Features features) {
        this.features = features;
        this.routes = routes;
        this.broker = broker;
    }

    @Override
    public CompletionStage<ApiVersionsResponseData> handle(Caller caller, ApiVersionsRequestData request) {
        Errors error = check(caller.apiVersion(), request);
        ApiVersionsResponseData reply = new ApiVersionsResponseData().setErrorCode(error.code());
        for (Routes.Served serves : routes.get().served()) {
            if (error == Errors.NONE || (error == Errors.UNSUPPORTED_VERSION && serves.api() == ApiKeys.API_VERSIONS)) {
                reply.apiKeys()
                        .add(new ApiVersion()
                                .setApiKey(serves.api().id)
                                .setMinVersion(serves.minVersion())
                                .setMaxVersion(serves.maxVersion()));
            }
        }
        if (error == Errors.NONE) {
            addFeatures(reply);
        }
        return completedFuture(reply);
    }

    /** The supported range starts at 1, since clients before 3.9 cannot read a 0. */
    private void addFeatures(ApiVersionsResponseData reply) {
        reply.setFinalizedFeaturesEpoch(features.epoch());
        features.finalized().forEach((name, level) -> {
            reply.supportedFeatures()
                    .add(new ApiVersionsResponseData.SupportedFeatureKey()
                            .setName(name)
                            .setMinVersion((short) 1)
                            .setMaxVersion(level));
            reply.finalizedFeatures()
                    .add(new ApiVersionsResponseData.FinalizedFeatureKey()
                            .setName(name)
                            .setMinVersionLevel(level)
                            .setMaxVersionLevel(level));
        });
    }

    private Errors check(short version, ApiVersionsRequestData request) {
        if (version < 0 || version > MAX_VERSION) {
            return Errors.UNSUPPORTED_VERSION;
        }
        if (version >= 3
                && !(SOFTWARE.matcher(request.clientSoftwareName()).matches()
                        && SOFTWARE.matcher(request.clientSoftwareVersion()).matches())) {
            return Errors.INVALID_REQUEST;
        }
        // KIP-1242: a client says whom it believes to have dialled, with both ids or neither.
        if ((request.clusterId() == null) != (request.nodeId() == -1)) {
            return Errors.INVALID_REQUEST;
        }
        boolean misrouted = request.clusterId() != null
                && (!request.clusterId().equals(broker.clusterId()) || request.nodeId() != broker.id());
        return misrouted ? Errors.REBOOTSTRAP_REQUIRED : Errors.NONE;
    }
}
