package io.klamm.security.acl;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Outcome;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DeleteAclsRequestData;
import org.apache.kafka.common.message.DeleteAclsRequestData.DeleteAclsFilter;
import org.apache.kafka.common.message.DeleteAclsResponseData;
import org.apache.kafka.common.message.DeleteAclsResponseData.DeleteAclsFilterResult;
import org.apache.kafka.common.message.DeleteAclsResponseData.DeleteAclsMatchingAcl;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourcePattern;
import org.jspecify.annotations.Nullable;

/** Removes the ACLs that filters match, and tells which those were. The filters are taken one after the other. */
@Serves(api = ApiKeys.DELETE_ACLS, minVersion = 0, maxVersion = 3)
public final class DeleteAclsHandler implements ApiHandler<DeleteAclsRequestData, DeleteAclsResponseData> {
    private static final int MAX_FILTERS = 1_000;

    private final Authorizer authorizer;
    private final AdminWriter writer;

    @Inject
    DeleteAclsHandler(Authorizer authorizer, AdminWriter writer) {
        this.authorizer = authorizer;
        this.writer = writer;
    }

    @Override
    public CompletionStage<DeleteAclsResponseData> handle(Caller caller, DeleteAclsRequestData request) {
        Errors objection = authorizer.objection(caller.access(), AclOperation.ALTER);
        if (objection != Errors.NONE || request.filters().size() > MAX_FILTERS) {
            DeleteAclsFilterResult refused = objection != Errors.NONE
                    ? failed(objection, objection.message())
                    : failed(Errors.INVALID_REQUEST, "One request takes at most " + MAX_FILTERS + " filters.");
            return completedFuture(new DeleteAclsResponseData()
                    .setFilterResults(Collections.nCopies(request.filters().size(), refused)));
        }
        return writer.<DeleteAclsFilter, Map<ResourcePattern, Set<AccessControlEntry>>>run(
                        request.filters(), new AdminWriter.Mode(true, 0), mirror -> {
                            StoredAcls acls = new StoredAcls(mirror);
                            return asked -> new AdminWriter.Change<>(
                                    List.of(),
                                    acls.matching(StoredAcls.filter(
                                            asked.resourceTypeFilter(),
                                            asked.resourceNameFilter(),
                                            asked.patternTypeFilter(),
                                            asked.principalFilter(),
                                            asked.hostFilter(),
                                            asked.operation(),
                                            asked.permissionType())));
                        })
                .thenCompose(this::delete);
    }

    private CompletionStage<DeleteAclsResponseData> delete(
            List<Outcome<Map<ResourcePattern, Set<AccessControlEntry>>>> matches) {
        SetMultimap<ResourcePattern, AccessControlEntry> doomed = LinkedHashMultimap.create();
        ListMultimap<ResourcePattern, DeleteAclsMatchingAcl> answers = ArrayListMultimap.create();
        DeleteAclsResponseData reply = new DeleteAclsResponseData();
        for (Outcome<Map<ResourcePattern, Set<AccessControlEntry>>> match : matches) {
            DeleteAclsFilterResult result = failed(match.error(), match.message());
            reply.filterResults().add(result);
            match.result()
                    .orElse(Map.of())
                    .forEach((pattern, entries) -> entries.stream()
                            .filter(entry -> doomed.put(pattern, entry))
                            .forEach(entry -> {
                                DeleteAclsMatchingAcl answer = describe(pattern, entry);
                                answers.put(pattern, answer);
                                result.matchingAcls().add(answer);
                            }));
        }
        List<ResourcePattern> patterns = List.copyOf(doomed.keySet());
        return writer.<ResourcePattern, ResourcePattern>run(patterns, AdminWriter.Mode.READ_BACK, mirror -> {
                    StoredAcls acls = new StoredAcls(mirror);
                    return pattern -> new AdminWriter.Change<>(
                            acls.change(pattern, entries -> entries.removeAll(doomed.get(pattern))), pattern);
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

    private static DeleteAclsFilterResult failed(Errors error, @Nullable String message) {
        return new DeleteAclsFilterResult().setErrorCode(error.code()).setErrorMessage(message);
    }

    private static DeleteAclsMatchingAcl describe(ResourcePattern pattern, AccessControlEntry entry) {
        return new DeleteAclsMatchingAcl()
                .setResourceType(pattern.resourceType().code())
                .setResourceName(pattern.name())
                .setPatternType(pattern.patternType().code())
                .setPrincipal(entry.principal())
                .setHost(entry.host())
                .setOperation(entry.operation().code())
                .setPermissionType(entry.permissionType().code());
    }
}
