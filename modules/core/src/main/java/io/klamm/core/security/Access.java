package io.klamm.core.security;

import io.klamm.core.spi.AccessControl;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourceType;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** What a client may do. A handler asks before it acts, and before it shows that something exists. */
public record Access(AccessControl control, Client client) {
    /** The bit field of operations for a client that did not ask for it. */
    public static final int NOT_ASKED = Integer.MIN_VALUE;

    private static final RateLimitedLog FAILURES =
            new RateLimitedLog(LoggerFactory.getLogger(Access.class), Level.ERROR, Clock.SYSTEM);

    private static final Map<ResourceType, Set<AclOperation>> OPERATIONS = Map.of(
            ResourceType.TOPIC,
            EnumSet.of(
                    AclOperation.READ,
                    AclOperation.WRITE,
                    AclOperation.CREATE,
                    AclOperation.DELETE,
                    AclOperation.ALTER,
                    AclOperation.DESCRIBE,
                    AclOperation.DESCRIBE_CONFIGS,
                    AclOperation.ALTER_CONFIGS),
            ResourceType.GROUP,
            EnumSet.of(AclOperation.READ, AclOperation.DESCRIBE, AclOperation.DELETE),
            ResourceType.CLUSTER,
            EnumSet.of(
                    AclOperation.CREATE,
                    AclOperation.ALTER,
                    AclOperation.DESCRIBE,
                    AclOperation.CLUSTER_ACTION,
                    AclOperation.DESCRIBE_CONFIGS,
                    AclOperation.ALTER_CONFIGS,
                    AclOperation.IDEMPOTENT_WRITE));

    /** A denial is audited. */
    public boolean may(AclOperation operation, ResourceType type, String name) {
        return allows(operation, type, name, true);
    }

    /** For filtering a list, or for the first of two ways to be allowed: a denial is not audited. */
    public boolean mayQuietly(AclOperation operation, ResourceType type, String name) {
        return allows(operation, type, name, false);
    }

    private boolean allows(AclOperation operation, ResourceType type, String name, boolean audited) {
        try {
            return control.allows(client, operation, type, name, audited);
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            return deny(operation, type, e);
        }
    }

    private static boolean deny(AclOperation operation, ResourceType type, Throwable failure) {
        FAILURES.log("The authorizer failed, so {} on a {} is denied", operation, type, failure);
        return false;
    }

    public boolean mayOnTopic(AclOperation operation, String name) {
        return may(operation, ResourceType.TOPIC, name);
    }

    /** For leaving a topic out of a list. A denial is not audited. */
    public boolean seesTopic(String name) {
        return mayQuietly(AclOperation.DESCRIBE, ResourceType.TOPIC, name);
    }

    /** The denial, or {@code NONE}. The id of a topic that the client may not see is like one that no topic has. */
    public Errors objectionOnTopic(AclOperation operation, String name, boolean namedById) {
        if (mayOnTopic(operation, name)) {
            return Errors.NONE;
        }
        return namedById && !seesTopic(name) ? Errors.UNKNOWN_TOPIC_ID : Errors.TOPIC_AUTHORIZATION_FAILED;
    }

    public boolean mayCreateTopic(String name) {
        return mayOnClusterQuietly(AclOperation.CREATE) || mayOnTopic(AclOperation.CREATE, name);
    }

    public boolean mayOnGroup(AclOperation operation, String groupId) {
        return may(operation, ResourceType.GROUP, groupId);
    }

    public boolean mayOnTransaction(AclOperation operation, String transactionalId) {
        return may(operation, ResourceType.TRANSACTIONAL_ID, transactionalId);
    }

    public boolean mayOnCluster(AclOperation operation) {
        return may(operation, ResourceType.CLUSTER, Resource.CLUSTER_NAME);
    }

    public boolean mayOnClusterQuietly(AclOperation operation) {
        return mayQuietly(operation, ResourceType.CLUSTER, Resource.CLUSTER_NAME);
    }

    public boolean mayOnAny(AclOperation operation, ResourceType type) {
        try {
            return control.allowsAny(client, operation, type);
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            return deny(operation, type, e);
        }
    }

    /** As replies show them, for a topic, a group or the cluster. */
    public int operationsOn(ResourceType type, String name) {
        return OPERATIONS.getOrDefault(type, Set.of()).stream()
                .filter(operation -> mayQuietly(operation, type, name))
                .mapToInt(operation -> 1 << operation.code())
                .sum();
    }

    /** None for a client that may not describe the cluster. */
    public int operationsOnCluster() {
        return mayOnClusterQuietly(AclOperation.DESCRIBE)
                ? operationsOn(ResourceType.CLUSTER, Resource.CLUSTER_NAME)
                : 0;
    }
}
