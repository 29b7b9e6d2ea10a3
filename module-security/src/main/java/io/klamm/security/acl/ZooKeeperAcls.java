package io.klamm.security.acl;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import io.klamm.core.security.Client;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Outcome;
import io.klamm.metadata.mirror.Mirrors;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.BiPredicate;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;

/** The built-in authorizer's store. A change is in force on this broker when its result comes. */
final class ZooKeeperAcls implements AclStore {
    private final AdminWriter writer;
    private final Mirrors mirrors;

    @Inject
    ZooKeeperAcls(AdminWriter writer, Mirrors mirrors) {
        this.writer = writer;
        this.mirrors = mirrors;
    }

    @Override
    public CompletionStage<List<AclCreateResult>> create(Client client, List<AclBinding> acls) {
        return change(acls, Set::addAll)
                .thenApply(failures -> acls.stream()
                        .map(acl -> new AclCreateResult(failures.get(acl.pattern())))
                        .toList());
    }

    /** The filters are taken one after the other, so an ACL shows in the result of the first that matches it. */
    @Override
    public CompletionStage<List<AclDeleteResult>> delete(Client client, List<AclBindingFilter> filters) {
        return writer.<AclBindingFilter, List<AclBinding>>run(filters, new AdminWriter.Mode(true, 0), mirror -> {
                    StoredAcls acls = new StoredAcls(mirror);
                    return filter -> new AdminWriter.Change<>(List.of(), acls.matching(filter));
                })
                .thenCompose(this::deleteMatches);
    }

    private CompletionStage<List<AclDeleteResult>> deleteMatches(List<Outcome<List<AclBinding>>> matches) {
        Set<AclBinding> doomed = new LinkedHashSet<>();
        matches.forEach(match -> match.result().ifPresent(doomed::addAll));
        return change(List.copyOf(doomed), Set::removeAll)
                .thenApply(failures -> matches.stream()
                        .map(match -> match.result()
                                .map(acls -> new AclDeleteResult(acls.stream()
                                        .filter(doomed::remove)
                                        .map(acl -> new AclDeleteResult.AclBindingDeleteResult(
                                                acl, failures.get(acl.pattern())))
                                        .toList()))
                                .orElseGet(
                                        () -> new AclDeleteResult(match.error().exception(match.message()))))
                        .toList());
    }

    /** Applies {@code change} to each pattern's stored entries and its share of {@code acls}, and tells what failed. */
    private CompletionStage<Map<ResourcePattern, ApiException>> change(
            List<AclBinding> acls, BiPredicate<Set<AccessControlEntry>, Set<AccessControlEntry>> change) {
        SetMultimap<ResourcePattern, AccessControlEntry> byPattern = LinkedHashMultimap.create();
        acls.forEach(acl -> byPattern.put(acl.pattern(), acl.entry()));
        List<ResourcePattern> patterns = List.copyOf(byPattern.keySet());
        return writer.<ResourcePattern, ResourcePattern>run(patterns, AdminWriter.Mode.READ_BACK, mirror -> {
                    StoredAcls stored = new StoredAcls(mirror);
                    return pattern -> new AdminWriter.Change<>(
                            stored.change(pattern, entries -> change.test(entries, byPattern.get(pattern))), pattern);
                })
                .thenApply(outcomes -> {
                    Map<ResourcePattern, ApiException> failures = new HashMap<>();
                    Streams.forEachPair(patterns.stream(), outcomes.stream(), (pattern, outcome) -> {
                        if (outcome.error() != Errors.NONE) {
                            failures.put(pattern, outcome.error().exception(outcome.message()));
                        }
                    });
                    return failures;
                });
    }

    @Override
    public List<AclBinding> matching(AclBindingFilter filter) {
        return new StoredAcls(mirrors.latest()).matching(filter);
    }
}
