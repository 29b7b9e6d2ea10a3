package io.klamm.examples.authorizer;

import static java.util.concurrent.CompletableFuture.completedStage;
import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.authorizer.AuthorizerServerInfo;

/**
 * Gives the user {@code ann} the topics, groups and transactional ids that start with {@code ann.}, and nothing else.
 * The {@code super.users} may do everything.
 */
public final class OwnPrefixAuthorizer implements Authorizer {
    private static final String NO_ACLS = "This cluster has no ACLs: each user owns the names that start with theirs.";

    private volatile List<String> superUsers = List.of();

    @Override
    public void configure(Map<String, ?> settings) {
        if (settings.get("super.users") instanceof String names) {
            superUsers = List.of(names.trim().split("\\s*;\\s*"));
        }
    }

    @Override
    public Map<Endpoint, CompletionStage<Void>> start(AuthorizerServerInfo broker) {
        return broker.endpoints().stream().collect(toMap(endpoint -> endpoint, endpoint -> completedStage(null)));
    }

    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext request, List<Action> actions) {
        return actions.stream()
                .map(Action::resourcePattern)
                .map(resource ->
                        owns(request.principal(), resource) ? AuthorizationResult.ALLOWED : AuthorizationResult.DENIED)
                .toList();
    }

    private boolean owns(KafkaPrincipal user, ResourcePattern resource) {
        return superUsers.contains(user.toString())
                || (resource.resourceType() != ResourceType.CLUSTER
                        && resource.name().startsWith(user.getName() + "."));
    }

    /** Everyone owns some names. An idempotent producer needs this answer. */
    @Override
    public AuthorizationResult authorizeByResourceType(
            AuthorizableRequestContext request, AclOperation operation, ResourceType type) {
        return AuthorizationResult.ALLOWED;
    }

    @Override
    public List<CompletionStage<AclCreateResult>> createAcls(
            AuthorizableRequestContext request, List<AclBinding> acls) {
        return Collections.nCopies(
                acls.size(), completedStage(new AclCreateResult(new InvalidRequestException(NO_ACLS))));
    }

    @Override
    public List<CompletionStage<AclDeleteResult>> deleteAcls(
            AuthorizableRequestContext request, List<AclBindingFilter> filters) {
        return Collections.nCopies(filters.size(), completedStage(new AclDeleteResult(List.of())));
    }

    @Override
    public Iterable<AclBinding> acls(AclBindingFilter filter) {
        return List.of();
    }

    @Override
    public void close() {}
}
