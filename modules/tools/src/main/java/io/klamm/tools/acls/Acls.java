package io.klamm.tools.acls;

import java.util.Collection;
import java.util.Set;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.resource.ResourcePattern;

/** A cluster's ACLs, by either way of connecting. */
interface Acls {
    Collection<AclBinding> matching(AclBindingFilter filter) throws Exception;

    void add(ResourcePattern pattern, Set<AccessControlEntry> entries) throws Exception;

    /** Returns what it has removed. */
    Collection<AclBinding> remove(AclBindingFilter filter) throws Exception;
}
