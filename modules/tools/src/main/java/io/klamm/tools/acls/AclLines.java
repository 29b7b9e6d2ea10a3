package io.klamm.tools.acls;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.internals.SecurityUtils;

/**
 * What {@code kafka-acls} prints, down to the blanks that Kafka leaves at the ends of lines.
 *
 * @param old whether in the shape of Kafka 2.3
 */
record AclLines(boolean old) {
    /** An ACL for {@code --json}. */
    record Row(
            ResourceType resourceType,
            String name,
            PatternType patternType,
            String principal,
            String host,
            AclOperation operation,
            AclPermissionType permissionType) {}

    private static final Comparator<AclBinding> ORDER = comparing(
                    (AclBinding acl) -> acl.pattern().resourceType().name())
            .thenComparing(acl -> acl.pattern().name())
            .thenComparing(acl -> acl.pattern().patternType())
            .thenComparing(acl -> acl.entry().toString());

    static List<Row> rows(Collection<AclBinding> acls) {
        return acls.stream()
                .sorted(ORDER)
                .map(acl -> new Row(
                        acl.pattern().resourceType(),
                        acl.pattern().name(),
                        acl.pattern().patternType(),
                        acl.entry().principal(),
                        acl.entry().host(),
                        acl.entry().operation(),
                        acl.entry().permissionType()))
                .toList();
    }

    String adding(ResourcePattern pattern, Collection<AccessControlEntry> entries) {
        return "Adding ACLs for resource `" + nameOf(pattern) + "`: \n " + linesOf(entries);
    }

    String current(Collection<AclBinding> acls) {
        StringBuilder text = new StringBuilder();
        acls.stream()
                .sorted(ORDER)
                .collect(groupingBy(
                        AclBinding::pattern,
                        LinkedHashMap::new,
                        Collectors.mapping(AclBinding::entry, Collectors.toList())))
                .forEach((pattern, entries) -> text.append(
                                "Current ACLs for resource `" + nameOf(pattern) + (old ? "`: \n " : "`:\n"))
                        .append(linesOf(entries)));
        return text.toString();
    }

    private String nameOf(ResourcePattern pattern) {
        return old
                ? SecurityUtils.resourceTypeName(pattern.resourceType()) + ":" + pattern.patternType() + ":"
                        + pattern.name()
                : pattern.toString();
    }

    private String linesOf(Collection<AccessControlEntry> entries) {
        return entries.stream().map(entry -> "\t" + lineOf(entry)).collect(joining("\n", "", old ? " \n\n" : "\n\n"));
    }

    private String lineOf(AccessControlEntry entry) {
        return old
                ? entry.principal() + " has " + SecurityUtils.permissionTypeName(entry.permissionType())
                        + " permission for operations: " + SecurityUtils.operationName(entry.operation())
                        + " from hosts: " + entry.host()
                : entry.toString();
    }
}
