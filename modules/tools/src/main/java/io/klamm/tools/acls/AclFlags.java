package io.klamm.tools.acls;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.apache.kafka.common.acl.AclOperation.ALL;
import static org.apache.kafka.common.acl.AclOperation.ALTER;
import static org.apache.kafka.common.acl.AclOperation.ALTER_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.CLUSTER_ACTION;
import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.CREATE_TOKENS;
import static org.apache.kafka.common.acl.AclOperation.DELETE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_TOKENS;
import static org.apache.kafka.common.acl.AclOperation.IDEMPOTENT_WRITE;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.TWO_PHASE_COMMIT;
import static org.apache.kafka.common.acl.AclOperation.WRITE;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.internals.SecurityUtils;
import picocli.CommandLine.Option;

/** The flags that say who may do what with which resources. */
final class AclFlags {
    private static final String ANY_HOST = "*";

    private static final Map<ResourceType, List<AclOperation>> OPERATIONS = Map.of(
            ResourceType.TOPIC,
                    List.of(READ, WRITE, CREATE, DELETE, ALTER, DESCRIBE, DESCRIBE_CONFIGS, ALTER_CONFIGS, ALL),
            ResourceType.GROUP, List.of(READ, DELETE, DESCRIBE, DESCRIBE_CONFIGS, ALTER_CONFIGS, ALL),
            ResourceType.CLUSTER,
                    List.of(
                            CREATE,
                            ALTER,
                            DESCRIBE,
                            CLUSTER_ACTION,
                            DESCRIBE_CONFIGS,
                            ALTER_CONFIGS,
                            IDEMPOTENT_WRITE,
                            ALL),
            ResourceType.TRANSACTIONAL_ID, List.of(WRITE, DESCRIBE, TWO_PHASE_COMMIT, ALL),
            ResourceType.DELEGATION_TOKEN, List.of(DESCRIBE, ALL),
            ResourceType.USER, List.of(CREATE_TOKENS, DESCRIBE_TOKENS, ALL));

    private static final Map<ResourceType, List<AclOperation>> OF_PRODUCER = Map.of(
            ResourceType.TOPIC,
            List.of(WRITE, DESCRIBE, CREATE),
            ResourceType.TRANSACTIONAL_ID,
            List.of(WRITE, DESCRIBE));

    private static final Map<ResourceType, List<AclOperation>> OF_CONSUMER =
            Map.of(ResourceType.TOPIC, List.of(READ, DESCRIBE), ResourceType.GROUP, List.of(READ));

    @Option(
            names = "--topic",
            paramLabel = "NAME",
            description = "A topic; '*' stands for all. Each resource can be repeated.")
    List<String> topics = new ArrayList<>();

    @Option(names = "--group", paramLabel = "NAME", description = "A consumer group.")
    List<String> groups = new ArrayList<>();

    @Option(names = "--transactional-id", paramLabel = "ID", description = "A transactional id.")
    List<String> transactionalIds = new ArrayList<>();

    @Option(names = "--delegation-token", paramLabel = "ID", description = "A delegation token.")
    List<String> tokens = new ArrayList<>();

    @Option(names = "--user-principal", paramLabel = "User:NAME", description = "A user, as the owner of tokens.")
    List<String> users = new ArrayList<>();

    @Option(names = "--cluster", description = "The cluster itself.")
    boolean cluster;

    @Option(
            names = "--resource-pattern-type",
            paramLabel = "TYPE",
            description =
                    "literal (the default) or prefixed; to list or remove also any, or match for all that cover the name.")
    PatternType patternType = PatternType.LITERAL;

    @Option(names = "--allow-principal", paramLabel = "User:NAME", description = "Who is allowed.")
    List<String> allowed = new ArrayList<>();

    @Option(names = "--allow-host", paramLabel = "ADDRESS", description = "From where; by default from anywhere.")
    List<String> allowedHosts = new ArrayList<>();

    @Option(
            names = "--deny-principal",
            paramLabel = "User:NAME",
            description = "Who is denied, which overrules any allowance.")
    List<String> denied = new ArrayList<>();

    @Option(names = "--deny-host", paramLabel = "ADDRESS", description = "From where; by default from anywhere.")
    List<String> deniedHosts = new ArrayList<>();

    @Option(
            names = "--operation",
            paramLabel = "NAME",
            description = "Such as Read, Write, Create, Describe or AlterConfigs; by default All.")
    List<String> operations = new ArrayList<>();

    @Option(names = "--producer", description = "What a producer needs on the topics and transactional ids.")
    boolean producer;

    @Option(names = "--idempotent", description = "With --producer, also IdempotentWrite on the cluster.")
    boolean idempotent;

    @Option(names = "--consumer", description = "What a consumer needs on the topics and groups.")
    boolean consumer;

    Set<ResourcePatternFilter> resources() {
        if (patternType.isUnknown()) {
            throw new ToolException("--resource-pattern-type must be literal, prefixed, any or match.");
        }
        Set<ResourcePatternFilter> resources = new LinkedHashSet<>();
        BiConsumer<ResourceType, List<String>> add = (type, names) ->
                names.forEach(name -> resources.add(new ResourcePatternFilter(type, name.strip(), patternType)));
        add.accept(ResourceType.TOPIC, topics);
        add.accept(ResourceType.GROUP, groups);
        add.accept(ResourceType.TRANSACTIONAL_ID, transactionalIds);
        add.accept(ResourceType.DELEGATION_TOKEN, tokens);
        add.accept(ResourceType.USER, users);
        if (cluster || idempotent) {
            resources.add(new ResourcePatternFilter(ResourceType.CLUSTER, Resource.CLUSTER_NAME, PatternType.LITERAL));
        }
        return resources;
    }

    /** Each resource with its entries, which are none if no principal is named. */
    Map<ResourcePatternFilter, Set<AccessControlEntry>> entries() {
        check();
        Map<ResourcePatternFilter, Set<AccessControlEntry>> entries = new LinkedHashMap<>();
        for (ResourcePatternFilter resource : resources()) {
            Set<AccessControlEntry> ofResource = new LinkedHashSet<>();
            for (AclOperation operation : operationsOn(resource.resourceType())) {
                addAll(ofResource, allowed, allowedHosts, operation, AclPermissionType.ALLOW);
                addAll(ofResource, denied, deniedHosts, operation, AclPermissionType.DENY);
            }
            entries.put(resource, ofResource);
        }
        return entries;
    }

    /** Without a principal a removal takes every ACL of the resource, so no flag that seems to narrow it may pass. */
    private void check() {
        require(!resources().isEmpty(), "Name a resource, such as --topic, --group or --cluster.");
        require(!producer || !topics.isEmpty(), "--producer needs a --topic.");
        require(!consumer || (!topics.isEmpty() && !groups.isEmpty()), "--consumer needs a --topic and a --group.");
        require(!idempotent || producer, "--idempotent needs --producer.");
        require(
                !(producer || consumer) || (operations.isEmpty() && denied.isEmpty() && !allowed.isEmpty()),
                "--producer and --consumer need an --allow-principal, and take no --operation or --deny-principal.");
        require(allowedHosts.isEmpty() || !allowed.isEmpty(), "--allow-host needs an --allow-principal.");
        require(deniedHosts.isEmpty() || !denied.isEmpty(), "--deny-host needs a --deny-principal.");
        require(
                operations.isEmpty() || !allowed.isEmpty() || !denied.isEmpty(),
                "--operation needs an --allow-principal or a --deny-principal.");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new ToolException(otherwise);
        }
    }

    private Collection<AclOperation> operationsOn(ResourceType type) {
        if (!producer && !consumer) {
            return operations.isEmpty()
                    ? List.of(ALL)
                    : operations.stream().map(word -> operation(word, type)).toList();
        }
        Set<AclOperation> needed = EnumSet.noneOf(AclOperation.class);
        needed.addAll(producer ? OF_PRODUCER.getOrDefault(type, List.of()) : List.of());
        needed.addAll(consumer ? OF_CONSUMER.getOrDefault(type, List.of()) : List.of());
        needed.addAll(idempotent && type == ResourceType.CLUSTER ? List.of(IDEMPOTENT_WRITE) : List.of());
        require(
                !needed.isEmpty(),
                (producer ? "--producer" : "--consumer") + " gives no right on a "
                        + SecurityUtils.resourceTypeName(type) + "; leave that resource out.");
        return needed;
    }

    private static AclOperation operation(String word, ResourceType type) {
        List<AclOperation> known = requireNonNull(OPERATIONS.get(type));
        return known.stream()
                .filter(operation -> SecurityUtils.operationName(operation)
                        .equalsIgnoreCase(word.strip().replace("_", "")))
                .findFirst()
                .orElseThrow(() -> new ToolException(UserText.quote(word) + " is no operation on a "
                        + SecurityUtils.resourceTypeName(type) + ", which has "
                        + known.stream().map(SecurityUtils::operationName).collect(joining(", ")) + "."));
    }

    private static void addAll(
            Set<AccessControlEntry> entries,
            List<String> principals,
            List<String> hosts,
            AclOperation operation,
            AclPermissionType permission) {
        for (String principal : principals) {
            for (String host : hosts.isEmpty() ? List.of(ANY_HOST) : hosts) {
                entries.add(new AccessControlEntry(principal(principal), host.strip(), operation, permission));
            }
        }
    }

    static String principal(String text) {
        require(
                text.contains(":"),
                "The principal " + UserText.quote(text) + " must be Type:name, such as User:alice.");
        return text.strip();
    }
}
