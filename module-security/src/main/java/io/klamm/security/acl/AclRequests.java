package io.klamm.security.acl;

import io.klamm.config.LiveConfig;
import io.klamm.core.security.Access;
import jakarta.inject.Inject;
import java.util.Optional;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** What the three requests about ACLs share: who may send them, and the store that they reach. */
final class AclRequests {
    final AclStore store;
    private final boolean hasAcls;

    @Inject
    AclRequests(LiveConfig config, ZooKeeperAcls builtIn, PluggedAuthorizer plugged) {
        boolean isPlugged = config.current().plugins().authorizer().isPresent();
        store = isPlugged ? plugged : builtIn;
        hasAcls = isPlugged || config.current().security().builtInAuthorizer();
    }

    /** Why a client may not use the requests in that way, or {@code NONE}. */
    Errors objection(Access access, AclOperation operation) {
        if (!access.mayOnCluster(operation)) {
            return Errors.CLUSTER_AUTHORIZATION_FAILED;
        }
        return hasAcls ? Errors.NONE : Errors.SECURITY_DISABLED;
    }

    static ApiException unknownFilter() {
        return new InvalidRequestException(
                "The filter has an unknown resource type, pattern type, operation or permission.");
    }

    static AclBindingFilter filter(
            byte type,
            @Nullable String name,
            byte patternType,
            @Nullable String principal,
            @Nullable String host,
            byte operation,
            byte permission) {
        return new AclBindingFilter(
                new ResourcePatternFilter(ResourceType.fromCode(type), name, PatternType.fromCode(patternType)),
                new AccessControlEntryFilter(
                        principal, host, AclOperation.fromCode(operation), AclPermissionType.fromCode(permission)));
    }

    static short codeOf(Optional<ApiException> failure) {
        return failure.map(Errors::forException).orElse(Errors.NONE).code();
    }

    static @Nullable String messageOf(Optional<ApiException> failure) {
        return failure.map(ApiException::getMessage).orElse(null);
    }
}
