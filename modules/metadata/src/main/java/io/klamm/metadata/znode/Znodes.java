package io.klamm.metadata.znode;

import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.internals.Sanitizer;
import org.jspecify.annotations.Nullable;

/** The paths of Kafka's znodes, and of our own under {@code /klamm}. Check a topic's name before passing it here. */
public final class Znodes {
    public static final String CLUSTER_ID = "/cluster/id";
    public static final String BROKERS = "/brokers/ids";
    public static final String BROKER_ID_SEQUENCE = "/brokers/seqid";
    public static final String TOPICS = "/brokers/topics";
    public static final String CONTROLLER = "/controller";
    public static final String CONTROLLER_EPOCH = "/controller_epoch";
    public static final String PRODUCER_ID_BLOCK = "/latest_producer_id_block";
    public static final String CONFIGS = "/config";
    public static final String TOPIC_CONFIGS = "/config/topics";
    public static final String BROKER_CONFIGS = "/config/brokers";
    public static final String DEFAULT_BROKER_CONFIG = BROKER_CONFIGS + "/<default>";
    public static final String USER_CONFIGS = "/config/users";
    public static final String CLIENT_CONFIGS = "/config/clients";
    public static final String ADDRESS_CONFIGS = "/config/ips";
    public static final String CONFIG_CHANGES = "/config/changes";
    public static final String DELETE_REQUESTS = "/admin/delete_topics";

    public static final String REASSIGNMENT_REQUEST = "/admin/reassign_partitions";
    public static final String ELECTION_REQUEST = "/admin/preferred_replica_election";

    public static final String LITERAL_ACLS = "/kafka-acl";
    public static final String PREFIXED_ACLS = "/kafka-acl-extended/prefixed";
    public static final String LITERAL_ACL_CHANGES = "/kafka-acl-changes";
    public static final String PREFIXED_ACL_CHANGES = "/kafka-acl-extended-changes";
    public static final String TOKENS = "/delegation_token/tokens";

    public static final String KLAMM = "/klamm";
    public static final String ESCAPED_ACLS = "/klamm/acls";
    public static final String INCARNATIONS = "/klamm/live";
    public static final String ADMISSIONS = "/klamm/admitted";
    public static final String TOPIC_IDENTITIES = "/klamm/topics";
    public static final String TOMBSTONES = "/klamm/deleted";
    public static final String RECEIPTS = "/klamm/writers";

    /** The empty nodes that a first broker makes, parents first. Kafka's tools expect even those that we never use. */
    public static final List<String> SKELETON = List.of(
            "/admin",
            DELETE_REQUESTS,
            "/brokers",
            BROKERS,
            BROKER_ID_SEQUENCE,
            TOPICS,
            "/cluster",
            CONFIGS,
            BROKER_CONFIGS,
            CONFIG_CHANGES,
            CLIENT_CONFIGS,
            ADDRESS_CONFIGS,
            TOPIC_CONFIGS,
            USER_CONFIGS,
            "/consumers",
            "/delegation_token",
            "/kafka-acl-extended",
            "/isr_change_notification",
            PRODUCER_ID_BLOCK,
            "/log_dir_event_notification",
            KLAMM,
            ADMISSIONS,
            TOMBSTONES,
            INCARNATIONS,
            TOPIC_IDENTITIES,
            RECEIPTS);

    private Znodes() {}

    public static String broker(int id) {
        return BROKERS + "/" + id;
    }

    public static String incarnation(int brokerId, String incarnation) {
        return INCARNATIONS + "/" + brokerId + "-" + incarnation;
    }

    public static String brokerConfig(int id) {
        return BROKER_CONFIGS + "/" + id;
    }

    /** The step of a path that stands for a user or a client id, or with null for the default one. */
    public static String entityName(@Nullable String name) {
        if (name == null) {
            return "<default>";
        }
        String encoded = Sanitizer.sanitize(name);
        return encoded.equals(".") || encoded.equals("..") ? encoded.replace(".", "%2E") : encoded;
    }

    public static String admission(int brokerId) {
        return ADMISSIONS + "/" + brokerId;
    }

    public static String topic(String name) {
        return TOPICS + "/" + name;
    }

    public static String partitions(String topic) {
        return topic(topic) + "/partitions";
    }

    public static String partition(String topic, int index) {
        return partitions(topic) + "/" + index;
    }

    public static String state(String topic, int index) {
        return partition(topic, index) + "/state";
    }

    public static String topicConfig(String topic) {
        return TOPIC_CONFIGS + "/" + topic;
    }

    public static String deleteRequest(String topic) {
        return DELETE_REQUESTS + "/" + topic;
    }

    public static String topicIdentities(String topic) {
        return TOPIC_IDENTITIES + "/" + topic;
    }

    public static String topicIdentity(String topic, Uuid id) {
        return topicIdentities(topic) + "/" + id;
    }

    public static String compacted(String topic, Uuid id, int brokerId) {
        return topicIdentity(topic, id) + "/" + brokerId;
    }

    public static String tombstone(Uuid id) {
        return TOMBSTONES + "/" + id;
    }
}
