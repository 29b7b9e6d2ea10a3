package io.klamm.controller.configs;

import io.klamm.core.security.Access;
import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.Refusal;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.protocol.Errors;

/** What a request about configs names. */
enum Target {
    TOPIC,
    THIS_BROKER,
    CLUSTER_DEFAULT,
    LOGGERS;

    /** @throws Refusal unless the client may do that to the topic, or to the cluster for any other resource */
    static void checkAccess(Access access, AclOperation operation, byte type, String name) {
        boolean topic = type == ConfigResource.Type.TOPIC.id();
        if (!(topic ? access.mayOnTopic(operation, name) : access.mayOnCluster(operation))) {
            throw Refusal.of(topic ? Errors.TOPIC_AUTHORIZATION_FAILED : Errors.CLUSTER_AUTHORIZATION_FAILED);
        }
    }

    /** @throws Refusal for a resource that this broker does not answer for */
    static Target of(byte type, String name, int brokerId) {
        ConfigResource.Type kind = ConfigResource.Type.forId(type);
        if (kind == ConfigResource.Type.TOPIC) {
            if (!Topic.isValid(name)) {
                throw new Refusal(
                        Errors.INVALID_TOPIC_EXCEPTION, "The topic name " + UserText.quote(name) + " is illegal.");
            }
            return TOPIC;
        }
        if (kind != ConfigResource.Type.BROKER && kind != ConfigResource.Type.BROKER_LOGGER) {
            throw new Refusal(Errors.INVALID_REQUEST, "There are no configs for resources of type " + kind + ".");
        }
        if (kind == ConfigResource.Type.BROKER && name.isEmpty()) {
            return CLUSTER_DEFAULT;
        }
        if (!name.equals(Integer.toString(brokerId))) {
            throw new Refusal(
                    Errors.INVALID_REQUEST,
                    "Unexpected broker id " + UserText.quote(name) + "; this is broker " + brokerId + ".");
        }
        return kind == ConfigResource.Type.BROKER ? THIS_BROKER : LOGGERS;
    }
}
