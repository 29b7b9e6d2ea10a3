package io.klamm.security.acl;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.seeds.Seeds;
import java.net.InetAddress;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;

/** Compares the index with a scan of all ACLs, while patterns come, change and go. */
class AclIndexTest {
    private static final List<ResourceType> TYPES = List.of(ResourceType.TOPIC, ResourceType.GROUP);
    private static final List<String> NAMES = List.of("a", "b", "aa", "ab", "aab", "ba", "*", "*a");
    private static final List<String> USERS = List.of("User:a", "User:b", "Group:a");
    private static final List<AclOperation> OPERATIONS = List.of(
            AclOperation.READ,
            AclOperation.WRITE,
            AclOperation.CREATE,
            AclOperation.DELETE,
            AclOperation.ALTER,
            AclOperation.DESCRIBE,
            AclOperation.ALTER_CONFIGS,
            AclOperation.DESCRIBE_CONFIGS);
    private static final Set<String> IMPLIED = Set.of(
            "READ DESCRIBE", "WRITE DESCRIBE", "DELETE DESCRIBE", "ALTER DESCRIBE", "ALTER_CONFIGS DESCRIBE_CONFIGS");
    private static final InetAddress HOST = InetAddress.getLoopbackAddress();

    @Test
    void agreesWithAScan() {
        Seeds.forEach(100, random -> {
            AclIndex index = new AclIndex();
            Map<ResourcePattern, List<AccessControlEntry>> model = new HashMap<>();
            for (int step = 0; step < 50; step++) {
                ResourcePattern pattern = new ResourcePattern(
                        Seeds.pick(random, TYPES),
                        Seeds.pick(random, NAMES),
                        random.nextBoolean() ? PatternType.LITERAL : PatternType.PREFIXED);
                List<AccessControlEntry> entries = Stream.generate(() -> entry(random))
                        .limit(random.nextInt(4))
                        .toList();
                index.put(pattern, entries);
                model.put(pattern, entries);
                assertThat(index.has(pattern)).isEqualTo(!entries.isEmpty());
                compare(
                        index,
                        model,
                        Seeds.pick(random, USERS),
                        Seeds.pick(random, OPERATIONS),
                        Seeds.pick(random, TYPES));
            }
        });
    }

    private static void compare(
            AclIndex index,
            Map<ResourcePattern, List<AccessControlEntry>> model,
            String user,
            AclOperation operation,
            ResourceType type) {
        Set<AclIndex.Verdict> verdicts = EnumSet.noneOf(AclIndex.Verdict.class);
        for (String name : Stream.concat(
                        Stream.of("", "z"), NAMES.stream().flatMap(each -> Stream.of(each, each + "z")))
                .toList()) {
            AclIndex.Verdict expected = scan(model, user, operation, type, name);
            assertThat(index.judge(user, HOST, operation, type, name))
                    .as("%s %s %s in %s", user, operation, name, model)
                    .isEqualTo(expected);
            verdicts.add(expected);
        }
        assertThat(index.namesToTry(user, type)
                        .anyMatch(name -> index.judge(user, HOST, operation, type, name) == AclIndex.Verdict.ALLOWED))
                .as("%s %s any in %s", user, operation, model)
                .isEqualTo(verdicts.contains(AclIndex.Verdict.ALLOWED));
    }

    private static AclIndex.Verdict scan(
            Map<ResourcePattern, List<AccessControlEntry>> model,
            String user,
            AclOperation operation,
            ResourceType type,
            String name) {
        ResourcePatternFilter resource = new ResourcePatternFilter(type, name, PatternType.MATCH);
        List<AccessControlEntry> all = model.entrySet().stream()
                .filter(each -> resource.matches(each.getKey()))
                .flatMap(each -> each.getValue().stream())
                .toList();
        List<AccessControlEntry> own = all.stream()
                .filter(acl -> List.of(user, "User:*").contains(acl.principal())
                        && List.of("*", HOST.getHostAddress()).contains(acl.host()))
                .toList();
        Predicate<AccessControlEntry> names =
                acl -> acl.operation() == operation || acl.operation() == AclOperation.ALL;
        if (own.stream().anyMatch(names.and(acl -> acl.permissionType() == AclPermissionType.DENY))) {
            return AclIndex.Verdict.DENIED;
        }
        if (own.stream()
                .anyMatch(names.or(acl -> IMPLIED.contains(acl.operation() + " " + operation))
                        .and(acl -> acl.permissionType() == AclPermissionType.ALLOW))) {
            return AclIndex.Verdict.ALLOWED;
        }
        return all.isEmpty() ? AclIndex.Verdict.NO_ACL : AclIndex.Verdict.NOT_ALLOWED;
    }

    private static AccessControlEntry entry(Random random) {
        return new AccessControlEntry(
                random.nextInt(4) == 0 ? "User:*" : Seeds.pick(random, USERS),
                Seeds.pick(random, List.of("*", "*", HOST.getHostAddress(), "127.0.0.2")),
                random.nextInt(4) == 0 ? AclOperation.ALL : Seeds.pick(random, OPERATIONS),
                random.nextInt(3) == 0 ? AclPermissionType.DENY : AclPermissionType.ALLOW);
    }
}
