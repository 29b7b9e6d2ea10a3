package io.klamm.controller.cluster;

import java.util.Arrays;
import org.apache.kafka.common.acl.AclOperation;

/** What a client is told that it may do. Without an authorizer, that is everything. */
final class AllowedOperations {
    /** The value for a client that did not ask. */
    private static final int NOT_ASKED = Integer.MIN_VALUE;

    private static final int ON_TOPIC = bitsOf(
            AclOperation.READ,
            AclOperation.WRITE,
            AclOperation.CREATE,
            AclOperation.DELETE,
            AclOperation.ALTER,
            AclOperation.DESCRIBE,
            AclOperation.DESCRIBE_CONFIGS,
            AclOperation.ALTER_CONFIGS);
    private static final int ON_CLUSTER = bitsOf(
            AclOperation.CREATE,
            AclOperation.ALTER,
            AclOperation.DESCRIBE,
            AclOperation.CLUSTER_ACTION,
            AclOperation.DESCRIBE_CONFIGS,
            AclOperation.ALTER_CONFIGS,
            AclOperation.IDEMPOTENT_WRITE);

    private AllowedOperations() {}

    static int onTopic(boolean asked) {
        return asked ? ON_TOPIC : NOT_ASKED;
    }

    static int onCluster(boolean asked) {
        return asked ? ON_CLUSTER : NOT_ASKED;
    }

    private static int bitsOf(AclOperation... operations) {
        return Arrays.stream(operations)
                .mapToInt(operation -> 1 << operation.code())
                .sum();
    }
}
