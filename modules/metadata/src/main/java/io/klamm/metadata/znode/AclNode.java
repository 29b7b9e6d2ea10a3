package io.klamm.metadata.znode;

import com.google.common.base.Splitter;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.internals.Sanitizer;
import org.apache.kafka.common.utils.internals.SecurityUtils;
import org.jspecify.annotations.Nullable;

/**
 * The ACLs of one resource pattern. Kafka puts the resource's name in the path as it is. A name that cannot stand there
 * is percent-encoded, in a tree of our own.
 */
public final class AclNode {
    public static final List<String> ROOTS = List.of(Znodes.LITERAL_ACLS, Znodes.PREFIXED_ACLS, Znodes.ESCAPED_ACLS);

    /** All but a slash, and what ZooKeeper refuses in a path. */
    private static final Pattern PLAIN_NAME =
            Pattern.compile("(?!\\.\\.?$)[\\x20-\\x2e\\x30-\\x7e\\xa0-\\ud7ff\\uf900-\\uffef]+");

    private AclNode() {}

    public static String pathOf(ResourcePattern pattern) {
        boolean literal = pattern.patternType() == PatternType.LITERAL;
        String type = SecurityUtils.resourceTypeName(pattern.resourceType());
        return PLAIN_NAME.matcher(pattern.name()).matches()
                ? (literal ? Znodes.LITERAL_ACLS : Znodes.PREFIXED_ACLS) + "/" + type + "/" + pattern.name()
                : Znodes.ESCAPED_ACLS + (literal ? "/literal/" : "/prefixed/") + type + "/"
                        + Sanitizer.sanitize(pattern.name()).replace(".", "%2E");
    }

    /** Null for the folders above the patterns. */
    public static @Nullable ResourcePattern patternAt(String path) {
        String root = ROOTS.stream()
                .filter(each -> path.startsWith(each + "/"))
                .findFirst()
                .orElse(null);
        boolean escaped = Znodes.ESCAPED_ACLS.equals(root);
        List<String> parts = root == null
                ? List.of()
                : Splitter.on('/').limit(escaped ? 3 : 2).splitToList(path.substring(root.length() + 1));
        ResourceType type = parts.size() < (escaped ? 3 : 2)
                ? ResourceType.UNKNOWN
                : SecurityUtils.resourceType(parts.get(parts.size() - 2));
        if (type == ResourceType.UNKNOWN || type == ResourceType.ANY) {
            return null;
        }
        String name = parts.get(parts.size() - 1);
        boolean literal = escaped ? parts.get(0).equals("literal") : Znodes.LITERAL_ACLS.equals(root);
        try {
            return new ResourcePattern(
                    type,
                    escaped ? Sanitizer.desanitize(name) : name,
                    literal ? PatternType.LITERAL : PatternType.PREFIXED);
        } catch (IllegalArgumentException notEncoded) {
            return null;
        }
    }

    /** A node without data has none. */
    public static Set<AccessControlEntry> parse(@Nullable String text) throws BadZnodeException {
        Set<AccessControlEntry> entries = new LinkedHashSet<>();
        for (Json acl : text == null || text.isEmpty()
                ? List.<Json>of()
                : Json.parse(text).list("acls", Json.class)) {
            AclOperation operation = SecurityUtils.operation(acl.string("operation"));
            AclPermissionType permission = SecurityUtils.permissionType(acl.string("permissionType"));
            if (operation.isUnknown()
                    || operation == AclOperation.ANY
                    || permission.isUnknown()
                    || permission == AclPermissionType.ANY) {
                throw new BadZnodeException("an ACL has no known operation or permission");
            }
            entries.add(new AccessControlEntry(acl.string("principal"), acl.string("host"), operation, permission));
        }
        return entries;
    }

    public static String text(Collection<AccessControlEntry> entries) {
        List<Json> acls = entries.stream()
                .map(entry -> new Json()
                        .with("principal", entry.principal())
                        .with("permissionType", SecurityUtils.permissionTypeName(entry.permissionType()))
                        .with("host", entry.host())
                        .with("operation", SecurityUtils.operationName(entry.operation())))
                .toList();
        return new Json().with("acls", acls).with("version", 1).text();
    }
}
