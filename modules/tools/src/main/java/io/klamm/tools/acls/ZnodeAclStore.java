package io.klamm.tools.acls;

import static java.util.stream.Collectors.toSet;

import io.klamm.metadata.session.Visit;
import io.klamm.metadata.znode.AclNode;
import io.klamm.security.acl.CreateAclsHandler;
import io.klamm.security.acl.StoredAcls;
import io.klamm.tools.cluster.Snapshots;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.util.Collection;
import java.util.Set;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.requests.CreateAclsRequest;
import org.apache.kafka.common.resource.ResourcePattern;

/** ACLs as znodes, by the broker's own rules. No broker has to run, so it can give a cluster its first ACLs. */
record ZnodeAclStore(Visit visit) implements Acls {
    private StoredAcls stored() {
        return new StoredAcls(Snapshots.of(visit, AclNode.ROOTS));
    }

    @Override
    public Collection<AclBinding> matching(AclBindingFilter filter) {
        return stored().matching(filter);
    }

    @Override
    public void add(ResourcePattern pattern, Set<AccessControlEntry> entries) throws IOException {
        for (AccessControlEntry entry : entries) {
            String problem = CreateAclsHandler.problemOf(CreateAclsRequest.aclCreation(new AclBinding(pattern, entry)));
            if (problem != null) {
                throw new ToolException(problem);
            }
        }
        visit.change(() -> stored().change(pattern, present -> present.addAll(entries)));
    }

    @Override
    public Collection<AclBinding> remove(AclBindingFilter filter) throws IOException {
        Collection<AclBinding> found = matching(filter);
        for (ResourcePattern pattern : found.stream().map(AclBinding::pattern).collect(toSet())) {
            visit.change(() -> stored().change(pattern, present -> present.removeIf(filter.entryFilter()::matches)));
        }
        return found;
    }
}
