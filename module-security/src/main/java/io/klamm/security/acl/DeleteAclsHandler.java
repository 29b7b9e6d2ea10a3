package io.klamm.security.acl;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.message.DeleteAclsRequestData;
import org.apache.kafka.common.message.DeleteAclsRequestData.DeleteAclsFilter;
import org.apache.kafka.common.message.DeleteAclsResponseData;
import org.apache.kafka.common.message.DeleteAclsResponseData.DeleteAclsFilterResult;
import org.apache.kafka.common.message.DeleteAclsResponseData.DeleteAclsMatchingAcl;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.DeleteAclsResponse;
import org.apache.kafka.server.authorizer.AclDeleteResult;

/** Removes the ACLs that filters match, and tells which those were. */
@Serves(api = ApiKeys.DELETE_ACLS, minVersion = 0, maxVersion = 3)
public final class DeleteAclsHandler implements ApiHandler<DeleteAclsRequestData, DeleteAclsResponseData> {
    private static final int MAX_FILTERS = 1_000;

    private final AclRequests acls;

    @Inject
    DeleteAclsHandler(AclRequests acls) {
        this.acls = acls;
    }

    @Override
    public CompletionStage<DeleteAclsResponseData> handle(Caller caller, DeleteAclsRequestData request) {
        Errors objection = acls.objection(caller.access(), AclOperation.ALTER);
        if (objection != Errors.NONE || request.filters().size() > MAX_FILTERS) {
            ApiException refusal = objection != Errors.NONE
                    ? objection.exception()
                    : new InvalidRequestException("One request takes at most " + MAX_FILTERS + " filters.");
            return completedFuture(new DeleteAclsResponseData()
                    .setFilterResults(
                            Collections.nCopies(request.filters().size(), answer(new AclDeleteResult(refusal)))));
        }
        List<AclBindingFilter> filters =
                request.filters().stream().map(DeleteAclsHandler::filterOf).toList();
        return acls.store
                .delete(
                        caller,
                        filters.stream().filter(filter -> !filter.isUnknown()).toList())
                .thenApply(results -> {
                    Iterator<AclDeleteResult> ofKnown = results.iterator();
                    return new DeleteAclsResponseData()
                            .setFilterResults(filters.stream()
                                    .map(filter -> answer(
                                            filter.isUnknown()
                                                    ? new AclDeleteResult(AclRequests.unknownFilter())
                                                    : ofKnown.next()))
                                    .toList());
                });
    }

    private static AclBindingFilter filterOf(DeleteAclsFilter asked) {
        return AclRequests.filter(
                asked.resourceTypeFilter(),
                asked.resourceNameFilter(),
                asked.patternTypeFilter(),
                asked.principalFilter(),
                asked.hostFilter(),
                asked.operation(),
                asked.permissionType());
    }

    private static DeleteAclsFilterResult answer(AclDeleteResult result) {
        return new DeleteAclsFilterResult()
                .setErrorCode(AclRequests.codeOf(result.exception()))
                .setErrorMessage(AclRequests.messageOf(result.exception()))
                .setMatchingAcls(result.aclBindingDeleteResults().stream()
                        .map(DeleteAclsHandler::describe)
                        .toList());
    }

    private static DeleteAclsMatchingAcl describe(AclDeleteResult.AclBindingDeleteResult match) {
        return DeleteAclsResponse.matchingAcl(match.aclBinding(), ApiError.NONE)
                .setErrorCode(AclRequests.codeOf(match.exception()))
                .setErrorMessage(AclRequests.messageOf(match.exception()));
    }
}
