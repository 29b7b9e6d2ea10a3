package io.klamm.security.acl;

import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Entities;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.AclNode;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.Znode;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourcePatternFilter;

/** The ACLs as one mirror shows them, and the writes that change them. One thread uses it. */
public final class StoredAcls {
    private static final int MAX_PATTERNS = 200_000;

    private final Entities nodes;
    private final Set<String> made = new HashSet<>();

    public StoredAcls(Mirror mirror) {
        nodes = mirror.entities();
    }

    /** Those that cannot be read are left out. */
    public List<AclBinding> matching(AclBindingFilter filter) {
        ResourcePatternFilter wanted = filter.patternFilter();
        Stream<ResourcePattern> patterns = wanted.matchesAtMostOne()
                        && wanted.patternType().isSpecific()
                        && !wanted.name().isEmpty()
                ? Stream.of(new ResourcePattern(wanted.resourceType(), wanted.name(), wanted.patternType()))
                : AclNode.ROOTS.stream()
                        .flatMap(root -> nodes.below(root).keySet().stream())
                        .map(AclNode::patternAt)
                        .filter(pattern -> pattern != null && wanted.matches(pattern));
        return patterns.flatMap(pattern -> read(pattern).orElse(Set.of()).stream()
                        .filter(filter.entryFilter()::matches)
                        .map(entry -> new AclBinding(pattern, entry)))
                .toList();
    }

    /** Nothing if {@code change} leaves them as they are. Call it once for each pattern. */
    public List<Write> change(ResourcePattern pattern, Predicate<Set<AccessControlEntry>> change) {
        String path = AclNode.pathOf(pattern);
        Set<AccessControlEntry> entries = read(pattern)
                .orElseThrow(() -> new Refusal(
                        Errors.UNKNOWN_SERVER_ERROR,
                        "The znode " + UserText.quote(path) + " cannot be read; repair or delete it."));
        if (!change.test(entries)) {
            return List.of();
        }
        Znode node = nodes.get(path);
        if (node == null
                && AclNode.ROOTS.stream()
                                        .mapToInt(root -> nodes.below(root).size())
                                        .sum()
                                + made.size()
                        >= MAX_PATTERNS) {
            throw new Refusal(Errors.POLICY_VIOLATION, "At most " + MAX_PATTERNS + " resources may have ACLs.");
        }
        return entries.isEmpty() && node != null && nodes.below(path).isEmpty()
                ? List.of(Write.delete(path, node.version()))
                : nodes.put(path, AclNode.text(entries), made);
    }

    private Optional<Set<AccessControlEntry>> read(ResourcePattern pattern) {
        Znode node = nodes.get(AclNode.pathOf(pattern));
        try {
            return Optional.of(AclNode.parse(node == null ? null : node.text()));
        } catch (BadZnodeException reportedByTheAuthorizer) {
            return Optional.empty();
        }
    }
}
