package io.klamm.core.spi;

import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;

/**
 * Decides what a client may do. A {@link KlammModule} may bind its own. Any thread may call it, and whatever it throws
 * counts as a denial.
 */
public interface AccessControl {
    /**
     * Whether the operation on that one resource is allowed.
     *
     * @param name {@code kafka-cluster} for the cluster
     * @param audited false where a denial is routine, as when a list is filtered
     */
    boolean allows(
            AuthorizableRequestContext request,
            AclOperation operation,
            ResourceType type,
            String name,
            boolean audited);

    /** Whether there could be a resource of that type on which the operation is allowed. */
    boolean allowsAny(AuthorizableRequestContext request, AclOperation operation, ResourceType type);

    /** Unless this is false, each request leaves its network thread before it is checked, which costs a hand-over. */
    default boolean mayBlock() {
        return true;
    }
}
