package io.klamm.security.acl;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.IoThreads;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Mirrors;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeAclsRequestData;
import org.apache.kafka.common.message.DescribeAclsResponseData;
import org.apache.kafka.common.message.DescribeAclsResponseData.AclDescription;
import org.apache.kafka.common.message.DescribeAclsResponseData.DescribeAclsResource;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Lists the ACLs that a filter matches, as this broker last read them. */
@Serves(api = ApiKeys.DESCRIBE_ACLS, minVersion = 0, maxVersion = 3)
public final class DescribeAclsHandler implements ApiHandler<DescribeAclsRequestData, DescribeAclsResponseData> {
    private final Authorizer authorizer;
    private final Mirrors mirrors;
    private final IoThreads ioThreads;

    @Inject
    DescribeAclsHandler(Authorizer authorizer, Mirrors mirrors, IoThreads ioThreads) {
        this.authorizer = authorizer;
        this.mirrors = mirrors;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<DescribeAclsResponseData> handle(Caller caller, DescribeAclsRequestData request) {
        Errors objection = authorizer.objection(caller.access(), AclOperation.DESCRIBE);
        return objection == Errors.NONE
                ? CompletableFuture.supplyAsync(() -> describe(request), ioThreads)
                : completedFuture(new DescribeAclsResponseData()
                        .setErrorCode(objection.code())
                        .setErrorMessage(objection.message()));
    }

    private DescribeAclsResponseData describe(DescribeAclsRequestData request) {
        DescribeAclsResponseData reply = new DescribeAclsResponseData().setErrorMessage(null);
        try {
            AclBindingFilter filter = StoredAcls.filter(
                    request.resourceTypeFilter(),
                    request.resourceNameFilter(),
                    request.patternTypeFilter(),
                    request.principalFilter(),
                    request.hostFilter(),
                    request.operation(),
                    request.permissionType());
            new StoredAcls(mirrors.latest())
                    .matching(filter)
                    .forEach((pattern, entries) -> reply.resources()
                            .add(new DescribeAclsResource()
                                    .setResourceType(pattern.resourceType().code())
                                    .setResourceName(pattern.name())
                                    .setPatternType(pattern.patternType().code())
                                    .setAcls(entries.stream()
                                            .map(entry -> new AclDescription()
                                                    .setPrincipal(entry.principal())
                                                    .setHost(entry.host())
                                                    .setOperation(
                                                            entry.operation().code())
                                                    .setPermissionType(entry.permissionType()
                                                            .code()))
                                            .toList())));
            return reply;
        } catch (Refusal refusal) {
            return reply.setErrorCode(refusal.error().code()).setErrorMessage(refusal.getMessage());
        }
    }
}
