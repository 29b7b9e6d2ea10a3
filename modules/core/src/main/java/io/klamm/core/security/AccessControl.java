package io.klamm.core.security;

import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;

/** Decides what a client may do. The security module provides it. Any thread may call it, and it never blocks. */
public interface AccessControl {
    /** With {@code audited}, a denial goes to the audit log. */
    boolean allows(Client client, AclOperation operation, ResourceType type, String name, boolean audited);

    /** Whether there could be a resource of that type on which the operation is allowed. */
    boolean allowsAny(Client client, AclOperation operation, ResourceType type);
}
