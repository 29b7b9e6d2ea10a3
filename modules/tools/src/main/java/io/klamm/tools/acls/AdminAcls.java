package io.klamm.tools.acls;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.resource.ResourcePattern;

/** ACLs through a broker. */
record AdminAcls(Admin admin) implements Acls {
    @Override
    public Collection<AclBinding> matching(AclBindingFilter filter) throws Exception {
        return admin.describeAcls(filter).values().get();
    }

    @Override
    public void add(ResourcePattern pattern, Set<AccessControlEntry> entries) throws Exception {
        admin.createAcls(entries.stream()
                        .map(entry -> new AclBinding(pattern, entry))
                        .toList())
                .all()
                .get();
    }

    @Override
    public Collection<AclBinding> remove(AclBindingFilter filter) throws Exception {
        return admin.deleteAcls(List.of(filter)).all().get();
    }
}
