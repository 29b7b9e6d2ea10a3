package io.klamm.security.acl;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import com.google.common.collect.SortedMultiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.primitives.ImmutableIntArray;
import java.net.InetAddress;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ACLs that bear on a request by a few look-ups, however many there are. One thread changes it, and any may
 * ask.
 */
final class AclIndex {
    private static final String ANY_HOST = "*";
    private static final String ANY_PRINCIPAL = "User:*";

    /** Appended to a prefix, it stands for the names below that which no ACL mentions. */
    private static final String UNNAMED = "\0";

    private static final Set<AclOperation> IMPLYING_DESCRIBE =
            EnumSet.of(AclOperation.READ, AclOperation.WRITE, AclOperation.DELETE, AclOperation.ALTER);

    /** What the ACLs say of a request; each overrules those before it. */
    enum Verdict {
        NO_ACL,
        NOT_ALLOWED,
        ALLOWED,
        DENIED
    }

    /** The ACLs of one resource type, each pattern's by principal. */
    private static final class OfType {
        final Map<String, ListMultimap<String, AccessControlEntry>> literal = new ConcurrentHashMap<>();
        final Map<String, ListMultimap<String, AccessControlEntry>> prefixed = new ConcurrentHashMap<>();
        final Map<String, Set<ResourcePattern>> byPrincipal = new ConcurrentHashMap<>();
        final SortedMultiset<Integer> lengthCounts = TreeMultiset.create();
        volatile ImmutableIntArray prefixLengths = ImmutableIntArray.of();
    }

    private final Map<ResourceType, OfType> byType =
            Maps.toMap(EnumSet.allOf(ResourceType.class), type -> new OfType());

    /** In place of all that the pattern had. */
    void put(ResourcePattern pattern, Collection<AccessControlEntry> entries) {
        OfType acls = of(pattern.resourceType());
        boolean prefixed = pattern.patternType() == PatternType.PREFIXED;
        Map<String, ListMultimap<String, AccessControlEntry>> byName = prefixed ? acls.prefixed : acls.literal;
        ListMultimap<String, AccessControlEntry> next = Multimaps.index(entries, AccessControlEntry::principal);
        ListMultimap<String, AccessControlEntry> before =
                entries.isEmpty() ? byName.remove(pattern.name()) : byName.put(pattern.name(), next);
        for (String principal : before == null ? Set.<String>of() : Sets.difference(before.keySet(), next.keySet())) {
            acls.byPrincipal.computeIfPresent(
                    principal, (same, patterns) -> patterns.remove(pattern) && patterns.isEmpty() ? null : patterns);
        }
        next.keySet()
                .forEach(principal -> acls.byPrincipal
                        .computeIfAbsent(principal, same -> ConcurrentHashMap.newKeySet())
                        .add(pattern));
        if (prefixed) {
            int length = pattern.name().length();
            acls.lengthCounts.setCount(
                    length, acls.lengthCounts.count(length) + (entries.isEmpty() ? 0 : 1) - (before == null ? 0 : 1));
            acls.prefixLengths = ImmutableIntArray.copyOf(acls.lengthCounts.elementSet());
        }
    }

    boolean has(ResourcePattern pattern) {
        OfType acls = of(pattern.resourceType());
        return (pattern.patternType() == PatternType.PREFIXED ? acls.prefixed : acls.literal)
                .containsKey(pattern.name());
    }

    Verdict judge(String principal, InetAddress host, AclOperation operation, ResourceType type, String name) {
        OfType acls = of(type);
        Verdict verdict = judge(Verdict.NO_ACL, acls.literal.get(name), principal, host, operation);
        verdict = judge(verdict, acls.literal.get(ResourcePattern.WILDCARD_RESOURCE), principal, host, operation);
        ImmutableIntArray lengths = acls.prefixLengths;
        for (int i = 0; i < lengths.length() && lengths.get(i) <= name.length(); i++) {
            verdict = judge(verdict, acls.prefixed.get(name.substring(0, lengths.get(i))), principal, host, operation);
        }
        return verdict;
    }

    /** Names among which one is allowed to the principal, if any resource of the type is. */
    Stream<String> namesToTry(String principal, ResourceType type) {
        Stream<String> named = Stream.of(principal, ANY_PRINCIPAL)
                .flatMap(each -> of(type).byPrincipal.getOrDefault(each, Set.of()).stream())
                .map(pattern ->
                        pattern.patternType() == PatternType.PREFIXED ? pattern.name() + UNNAMED : pattern.name());
        return Stream.concat(Stream.of(UNNAMED), named);
    }

    private static Verdict judge(
            Verdict sofar,
            @Nullable ListMultimap<String, AccessControlEntry> acls,
            String principal,
            InetAddress host,
            AclOperation operation) {
        if (acls == null) {
            return sofar;
        }
        Verdict verdict = Comparators.max(sofar, Verdict.NOT_ALLOWED);
        for (AccessControlEntry acl : Iterables.concat(acls.get(principal), acls.get(ANY_PRINCIPAL))) {
            boolean denies = acl.permissionType() == AclPermissionType.DENY;
            boolean covers = acl.operation() == operation
                    || acl.operation() == AclOperation.ALL
                    || (!denies && implies(acl.operation(), operation));
            if (covers && (acl.host().equals(ANY_HOST) || acl.host().equals(host.getHostAddress()))) {
                verdict = Comparators.max(verdict, denies ? Verdict.DENIED : Verdict.ALLOWED);
            }
        }
        return verdict;
    }

    private static boolean implies(AclOperation allowed, AclOperation wanted) {
        return wanted == AclOperation.DESCRIBE
                ? IMPLYING_DESCRIBE.contains(allowed)
                : wanted == AclOperation.DESCRIBE_CONFIGS && allowed == AclOperation.ALTER_CONFIGS;
    }

    private OfType of(ResourceType type) {
        return requireNonNull(byType.get(type));
    }
}
