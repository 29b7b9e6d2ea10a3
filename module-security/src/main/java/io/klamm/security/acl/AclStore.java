package io.klamm.security.acl;

import io.klamm.core.security.Client;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;

/** Where the requests about ACLs go. Any thread may call it. Results are in the order of the arguments. */
interface AclStore {
    CompletionStage<List<AclCreateResult>> create(Client client, List<AclBinding> acls);

    CompletionStage<List<AclDeleteResult>> delete(Client client, List<AclBindingFilter> filters);

    /** It may block, and throws an {@link ApiException} if it cannot tell. */
    Iterable<AclBinding> matching(AclBindingFilter filter);
}
