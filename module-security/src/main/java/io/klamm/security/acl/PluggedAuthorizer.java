package io.klamm.security.acl;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.ImmutableList;
import io.klamm.config.LiveConfig;
import io.klamm.core.identity.AdvertisedEndpoints;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.plugin.Causes;
import io.klamm.core.plugin.Plugin;
import io.klamm.core.plugin.Plugins;
import io.klamm.core.security.Client;
import io.klamm.core.security.ListenerGates;
import io.klamm.core.spi.AccessControl;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.UnknownServerException;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.authorizer.AuthorizerServerInfo;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Asks the {@code Authorizer} that {@code authorizer.class.name} names, unless that is the built-in one. */
public final class PluggedAuthorizer implements AccessControl, AclStore, ListenerGates, Service {
    private static final Logger LOG = LoggerFactory.getLogger(PluggedAuthorizer.class);

    private record ServerInfo(
            ClusterResource clusterResource,
            int brokerId,
            List<Endpoint> endpoints,
            Endpoint interBrokerEndpoint,
            List<String> earlyStartListeners)
            implements AuthorizerServerInfo {}

    private final LiveConfig config;
    private final Plugins plugins;
    private final LocalBroker local;
    private final AdvertisedEndpoints advertised;
    private final RateLimitedLog failures;
    private final Map<String, CompletionStage<Void>> readiness = new ConcurrentHashMap<>();
    private volatile @Nullable Plugin<Authorizer> plugin;

    @Inject
    PluggedAuthorizer(
            LiveConfig config, Plugins plugins, LocalBroker local, AdvertisedEndpoints advertised, Clock clock) {
        this.config = config;
        this.plugins = plugins;
        this.local = local;
        this.advertised = advertised;
        failures = new RateLimitedLog(LOG, Level.ERROR, clock);
    }

    /** The ports are known by then, and the cluster does not see this broker yet. */
    @Override
    public Stage stage() {
        return Stage.LOGS;
    }

    @Override
    public void start() {
        config.current().plugins().authorizer().ifPresent(choice -> start(plugins.load(choice, Authorizer.class)));
    }

    private void start(Plugin<Authorizer> loaded) {
        plugin = loaded;
        List<Endpoint> endpoints = advertised.current();
        String betweenBrokers = config.current().network().interBrokerListenerName();
        ServerInfo info = new ServerInfo(
                new ClusterResource(local.clusterId()),
                local.id(),
                endpoints,
                endpoints.stream()
                        .filter(endpoint -> endpoint.listener().equals(betweenBrokers))
                        .findFirst()
                        .orElseThrow(),
                List.of());
        try {
            Map<Endpoint, ? extends CompletionStage<Void>> stages = loaded.call(own -> own.start(info));
            stages.forEach((endpoint, stage) -> readiness.put(endpoint.listener(), stage.exceptionally(failure -> {
                throw loaded.failedToStart(failure);
            })));
        } catch (Exception | LinkageError e) {
            throw loaded.failedToStart(e);
        }
    }

    @Override
    public void stop() {}

    /** A listener that the authorizer has not mentioned waits for all that it has. */
    @Override
    public CompletionStage<Void> ready(String listenerName) {
        CompletionStage<Void> own = readiness.get(listenerName);
        return own != null
                ? own
                : CompletableFuture.allOf(readiness.values().stream()
                        .map(CompletionStage::toCompletableFuture)
                        .toArray(CompletableFuture<?>[]::new));
    }

    @Override
    public boolean allows(
            AuthorizableRequestContext request,
            AclOperation operation,
            ResourceType type,
            String name,
            boolean audited) {
        Action action =
                new Action(operation, new ResourcePattern(type, name, PatternType.LITERAL), 1, audited, audited);
        return requireNonNull(plugin)
                        .call(own -> own.authorize(contextOf(request), List.of(action)))
                        .get(0)
                == AuthorizationResult.ALLOWED;
    }

    @Override
    public boolean allowsAny(AuthorizableRequestContext request, AclOperation operation, ResourceType type) {
        return requireNonNull(plugin).call(own -> own.authorizeByResourceType(contextOf(request), operation, type))
                == AuthorizationResult.ALLOWED;
    }

    /** Some authorizers cast it to this class, which is what Kafka gives them. */
    private RequestContext contextOf(AuthorizableRequestContext request) {
        return new RequestContext(
                new RequestHeader(
                        ApiKeys.forId(request.requestType()),
                        (short) request.requestVersion(),
                        request.clientId(),
                        request.correlationId()),
                request.clientAddress().getHostAddress(),
                request.clientAddress(),
                request.principal(),
                new ListenerName(request.listenerName()),
                request.securityProtocol(),
                ClientInformation.EMPTY,
                request.listenerName().equals(config.current().network().interBrokerListenerName()));
    }

    @Override
    public CompletionStage<List<AclCreateResult>> create(Client client, List<AclBinding> acls) {
        return results(acls.size(), own -> own.createAcls(contextOf(client), acls), AclCreateResult::new);
    }

    @Override
    public CompletionStage<List<AclDeleteResult>> delete(Client client, List<AclBindingFilter> filters) {
        return results(filters.size(), own -> own.deleteAcls(contextOf(client), filters), AclDeleteResult::new);
    }

    private <R> CompletionStage<List<R>> results(
            int count,
            Function<Authorizer, List<? extends CompletionStage<R>>> call,
            Function<ApiException, R> failed) {
        try {
            List<CompletableFuture<R>> results = requireNonNull(plugin).call(call).stream()
                    .map(stage -> stage.thenApply(Objects::requireNonNull)
                            .exceptionally(failure -> failed.apply(forClient(failure)))
                            .toCompletableFuture())
                    .toList();
            checkState(results.size() == count, "It gave %s results for %s items", results.size(), count);
            return CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new))
                    .thenApply(
                            all -> results.stream().map(CompletableFuture::join).toList());
        } catch (Exception | LinkageError e) {
            return completedFuture(Collections.nCopies(count, failed.apply(forClient(e))));
        }
    }

    @Override
    public List<AclBinding> matching(AclBindingFilter filter) {
        try {
            return requireNonNull(plugin).call(own -> ImmutableList.copyOf(own.acls(filter)));
        } catch (Exception | LinkageError e) {
            throw forClient(e);
        }
    }

    /** Only an {@link ApiException}'s words are meant for a client. */
    private ApiException forClient(Throwable failure) {
        if (Causes.unwrapped(failure) instanceof ApiException meant) {
            return meant;
        }
        failures.log("{} failed in a request about ACLs", requireNonNull(plugin), failure);
        return new UnknownServerException("The authorizer failed; the broker's log has the cause.");
    }
}
