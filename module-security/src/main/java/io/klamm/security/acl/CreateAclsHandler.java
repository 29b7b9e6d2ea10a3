package io.klamm.security.acl;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.AdminWriter;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.message.CreateAclsRequestData;
import org.apache.kafka.common.message.CreateAclsRequestData.AclCreation;
import org.apache.kafka.common.message.CreateAclsResponseData;
import org.apache.kafka.common.message.CreateAclsResponseData.AclCreationResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Adds ACLs, which are in force on this broker when it answers. */
@Serves(api = ApiKeys.CREATE_ACLS, minVersion = 0, maxVersion = 3)
public final class CreateAclsHandler implements ApiHandler<CreateAclsRequestData, CreateAclsResponseData> {
    private static final int MAX_NAME_CHARS = 1_000;

    private final Authorizer authorizer;
    private final AdminWriter writer;

    @Inject
    CreateAclsHandler(Authorizer authorizer, AdminWriter writer) {
        this.authorizer = authorizer;
        this.writer = writer;
    }

    @Override
    public CompletionStage<CreateAclsResponseData> handle(Caller caller, CreateAclsRequestData request) {
        Errors objection = authorizer.objection(caller.access(), AclOperation.ALTER);
        CreateAclsResponseData reply = new CreateAclsResponseData();
        SetMultimap<ResourcePattern, AccessControlEntry> wanted = LinkedHashMultimap.create();
        ListMultimap<ResourcePattern, AclCreationResult> answers = ArrayListMultimap.create();
        for (AclCreation asked : request.creations()) {
            String problem = objection == Errors.NONE ? problemOf(asked) : objection.message();
            AclCreationResult answer = new AclCreationResult().setErrorMessage(problem);
            reply.results().add(answer);
            if (problem != null) {
                answer.setErrorCode((objection == Errors.NONE ? Errors.INVALID_REQUEST : objection).code());
                continue;
            }
            ResourcePattern pattern = new ResourcePattern(
                    ResourceType.fromCode(asked.resourceType()),
                    asked.resourceName(),
                    PatternType.fromCode(asked.resourcePatternType()));
            wanted.put(
                    pattern,
                    new AccessControlEntry(
                            asked.principal(),
                            asked.host(),
                            AclOperation.fromCode(asked.operation()),
                            AclPermissionType.fromCode(asked.permissionType())));
            answers.put(pattern, answer);
        }
        List<ResourcePattern> patterns = List.copyOf(wanted.keySet());
        return writer.<ResourcePattern, ResourcePattern>run(patterns, AdminWriter.Mode.READ_BACK, mirror -> {
                    StoredAcls acls = new StoredAcls(mirror);
                    return pattern -> new AdminWriter.Change<>(
                            acls.change(pattern, entries -> entries.addAll(wanted.get(pattern))), pattern);
                })
                .thenApply(outcomes -> {
                    Streams.forEachPair(
                            patterns.stream(),
                            outcomes.stream(),
                            (pattern, outcome) -> answers.get(pattern)
                                    .forEach(answer -> answer.setErrorCode(
                                                    outcome.error().code())
                                            .setErrorMessage(outcome.message())));
                    return reply;
                });
    }

    private static @Nullable String problemOf(AclCreation asked) {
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
