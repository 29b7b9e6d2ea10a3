package io.klamm.security.acl;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Streams;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.text.UserText;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.message.CreateAclsRequestData;
import org.apache.kafka.common.message.CreateAclsRequestData.AclCreation;
import org.apache.kafka.common.message.CreateAclsResponseData;
import org.apache.kafka.common.message.CreateAclsResponseData.AclCreationResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.CreateAclsRequest;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Adds ACLs. */
@Serves(api = ApiKeys.CREATE_ACLS, minVersion = 0, maxVersion = 3)
public final class CreateAclsHandler implements ApiHandler<CreateAclsRequestData, CreateAclsResponseData> {
    private static final int MAX_NAME_CHARS = 1_000;

    private final AclRequests acls;

    @Inject
    CreateAclsHandler(AclRequests acls) {
        this.acls = acls;
    }

    @Override
    public CompletionStage<CreateAclsResponseData> handle(Caller caller, CreateAclsRequestData request) {
        Errors objection = acls.objection(caller.access(), AclOperation.ALTER);
        CreateAclsResponseData reply = new CreateAclsResponseData();
        List<AclBinding> wanted = new ArrayList<>();
        List<AclCreationResult> open = new ArrayList<>();
        for (AclCreation asked : request.creations()) {
            String problem = objection == Errors.NONE ? problemOf(asked) : objection.message();
            AclCreationResult answer = new AclCreationResult().setErrorMessage(problem);
            reply.results().add(answer);
            if (problem == null) {
                wanted.add(CreateAclsRequest.aclBinding(asked));
                open.add(answer);
            } else {
                answer.setErrorCode((objection == Errors.NONE ? Errors.INVALID_REQUEST : objection).code());
            }
        }
        if (wanted.isEmpty()) {
            return completedFuture(reply);
        }
        return acls.store.create(caller, wanted).thenApply(results -> {
            Streams.forEachPair(
                    open.stream(),
                    results.stream(),
                    (answer, result) -> answer.setErrorCode(AclRequests.codeOf(result.exception()))
                            .setErrorMessage(AclRequests.messageOf(result.exception())));
            return reply;
        });
    }

    /** Why that ACL cannot be stored; null if it can. */
    public static @Nullable String problemOf(AclCreation asked) {
        ResourceType type = ResourceType.fromCode(asked.resourceType());
        AclOperation operation = AclOperation.fromCode(asked.operation());
        AclPermissionType permission = AclPermissionType.fromCode(asked.permissionType());
        if (type.isUnknown()
                || type == ResourceType.ANY
                || !PatternType.fromCode(asked.resourcePatternType()).isSpecific()
                || operation.isUnknown()
                || operation == AclOperation.ANY
                || permission.isUnknown()
                || permission == AclPermissionType.ANY) {
            return "An ACL needs one known resource type, pattern type, operation and permission.";
        }
        if (Stream.of(asked.resourceName(), asked.principal(), asked.host())
                .anyMatch(text -> text.isEmpty() || text.length() > MAX_NAME_CHARS)) {
            return "An ACL's resource name, principal and host need 1 to " + MAX_NAME_CHARS + " characters each.";
        }
        if (type == ResourceType.CLUSTER && !asked.resourceName().equals(Resource.CLUSTER_NAME)) {
            return "The cluster's only name is " + Resource.CLUSTER_NAME + ".";
        }
        return asked.principal().contains(":")
                ? null
                : "The principal " + UserText.quote(asked.principal()) + " must be Type:name, such as User:alice.";
    }
}
