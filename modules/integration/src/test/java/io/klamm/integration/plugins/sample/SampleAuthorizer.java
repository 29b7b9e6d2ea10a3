package io.klamm.integration.plugins.sample;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.Reconfigurable;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.authorizer.AuthorizerServerInfo;

/** Denies the names that start with {@code sample.denied}, throws for "boom", and keeps ACLs without heeding them. */
public class SampleAuthorizer implements Authorizer, Reconfigurable {
    private static final String DENIED = "sample.denied";

    private final Set<AclBinding> acls = ConcurrentHashMap.newKeySet();
    private volatile String denied;
    private Journal journal;

    @Override
    public void configure(Map<String, ?> settings) {
        journal = Journal.of(settings);
        denied = (String) settings.get(DENIED);
        journal.write("authorizer configured on broker " + settings.get("broker.id") + " with num.partitions "
                + settings.get("num.partitions"));
    }

    @Override
    public Map<Endpoint, CompletionStage<Void>> start(AuthorizerServerInfo info) {
        journal.write("authorizer started in " + info.clusterResource().clusterId() + " at port "
                + info.interBrokerEndpoint().port());
        return info.endpoints().stream().collect(Collectors.toMap(endpoint -> endpoint, this::readiness));
    }

    protected CompletionStage<Void> readiness(Endpoint endpoint) {
        return CompletableFuture.completedStage(null);
    }

    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext context, List<Action> actions) {
        return actions.stream()
                .map(action -> allows(context, action) ? AuthorizationResult.ALLOWED : AuthorizationResult.DENIED)
                .toList();
    }

    protected boolean allows(AuthorizableRequestContext context, Action action) {
        String name = action.resourcePattern().name();
        if (name.equals("boom")) {
            throw new IllegalStateException("boom");
        }
        if (name.startsWith(denied) && action.logIfDenied()) {
            journal.write(String.join(
                    " ",
                    "denied",
                    action.operation().name(),
                    name,
                    "to",
                    context.principal().toString(),
                    context.clientId(),
                    context.clientAddress().getHostAddress(),
                    context.listenerName(),
                    context.securityProtocol().name,
                    ((RequestContext) context).header.apiKey().name));
        }
        return !name.startsWith(denied);
    }

    @Override
    public List<CompletionStage<AclCreateResult>> createAcls(
            AuthorizableRequestContext context, List<AclBinding> wanted) {
        return wanted.stream().map(this::create).toList();
    }

    private CompletionStage<AclCreateResult> create(AclBinding acl) {
        if (acl.entry().permissionType() == AclPermissionType.DENY) {
            return CompletableFuture.failedStage(new InvalidRequestException("The sample keeps no denials"));
        }
        acls.add(acl);
        return CompletableFuture.completedStage(AclCreateResult.SUCCESS);
    }

    @Override
    public List<CompletionStage<AclDeleteResult>> deleteAcls(
            AuthorizableRequestContext context, List<AclBindingFilter> filters) {
        return filters.stream()
                .map(filter -> CompletableFuture.completedStage(new AclDeleteResult(acls(filter).stream()
                        .filter(acls::remove)
                        .map(AclDeleteResult.AclBindingDeleteResult::new)
                        .toList())))
                .toList();
    }

    @Override
    public List<AclBinding> acls(AclBindingFilter filter) {
        return acls.stream().filter(filter::matches).toList();
    }

    @Override
    public AuthorizationResult authorizeByResourceType(
            AuthorizableRequestContext context, AclOperation operation, ResourceType type) {
        return AuthorizationResult.ALLOWED;
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return Set.of(DENIED);
    }

    @Override
    public void validateReconfiguration(Map<String, ?> settings) {
        if (((String) settings.get(DENIED)).length() < 2) {
            throw new ConfigException("that would deny too much");
        }
    }

    @Override
    public void reconfigure(Map<String, ?> settings) {
        denied = (String) settings.get(DENIED);
        journal.write("authorizer now denies " + denied);
    }

    @Override
    public void close() {
        journal.write("authorizer closed");
    }
}
