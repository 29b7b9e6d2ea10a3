package io.klamm.group.state;

import org.apache.kafka.common.acl.AclOperation;

/** What a caller may do to a group, as the requests that describe groups report it. */
public final class GroupOperations {
    /** All that can be done to a group, since no authorizer stands in the way. */
    public static final int ALL =
            (1 << AclOperation.READ.code()) | (1 << AclOperation.DESCRIBE.code()) | (1 << AclOperation.DELETE.code());

    private GroupOperations() {}
}
