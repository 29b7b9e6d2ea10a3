package io.klamm.security.acl;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.PluginThreads;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.message.DescribeAclsRequestData;
import org.apache.kafka.common.message.DescribeAclsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.DescribeAclsResponse;

/** Lists the ACLs that a filter matches, as this broker last read them. */
@Serves(api = ApiKeys.DESCRIBE_ACLS, minVersion = 0, maxVersion = 3)
public final class DescribeAclsHandler implements ApiHandler<DescribeAclsRequestData, DescribeAclsResponseData> {
    private final AclRequests acls;
    private final PluginThreads threads;

    @Inject
    DescribeAclsHandler(AclRequests acls, PluginThreads threads) {
        this.acls = acls;
        this.threads = threads;
    }

    @Override
    public CompletionStage<DescribeAclsResponseData> handle(Caller caller, DescribeAclsRequestData request) {
        Errors objection = acls.objection(caller.access(), AclOperation.DESCRIBE);
        AclBindingFilter filter = AclRequests.filter(
                request.resourceTypeFilter(),
                request.resourceNameFilter(),
                request.patternTypeFilter(),
                request.principalFilter(),
                request.hostFilter(),
                request.operation(),
                request.permissionType());
        if (objection != Errors.NONE || filter.isUnknown()) {
            return completedFuture(
                    failed(objection != Errors.NONE ? objection.exception() : AclRequests.unknownFilter()));
        }
        return CompletableFuture.supplyAsync(() -> describe(filter), threads);
    }

    private DescribeAclsResponseData describe(AclBindingFilter filter) {
        try {
            return new DescribeAclsResponseData()
                    .setErrorMessage(null)
                    .setResources(DescribeAclsResponse.aclsResources(acls.store.matching(filter)));
        } catch (ApiException e) {
            return failed(e);
        }
    }

    private static DescribeAclsResponseData failed(ApiException failure) {
        return new DescribeAclsResponseData()
                .setErrorCode(Errors.forException(failure).code())
                .setErrorMessage(failure.getMessage());
    }
}
