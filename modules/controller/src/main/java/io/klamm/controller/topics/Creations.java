package io.klamm.controller.topics;

import io.klamm.config.BrokerConfig;
import io.klamm.config.InvalidConfigException;
import io.klamm.config.TopicConfig;
import io.klamm.controller.plan.TopicPlan;
import io.klamm.controller.policy.Policies;
import io.klamm.core.text.UserText;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Checks the topics of one request, and plans their znodes. One thread uses it. */
final class Creations {
    record Created(Uuid id, List<List<Integer>> assignment, TopicConfig config) {}

    private final Mirror mirror;
    private final BrokerConfig config;
    private final PartitionRules partitions;

    /** The names in use and in this request, by their spelling in a metric's name. Filled when first needed. */
    private final Map<String, String> byMetricName = new HashMap<>();

    Creations(Mirror mirror, BrokerConfig config) {
        this.mirror = mirror;
        this.config = config;
        partitions = new PartitionRules(mirror.image());
    }

    static boolean isUsable(@Nullable TopicImage topic) {
        return topic != null && topic.partitions().stream().allMatch(PartitionImage::isStarted);
    }

    /** For the broker itself, which sees every topic. */
    AdminWriter.Change<Created> plan(TopicSpec spec) {
        return plan(spec, name -> true);
    }

    private AdminWriter.Change<Created> plan(TopicSpec spec, Predicate<String> visible) {
        String name = spec.name();
        requireFreeName(name, visible);
        TopicConfig topicConfig;
        try {
            topicConfig = config.topic(spec.config());
        } catch (InvalidConfigException e) {
            throw new Refusal(Errors.INVALID_CONFIG, String.join("; ", e.errors()));
        }
        List<List<Integer>> assignment = spec.assignment().isEmpty()
                ? place(spec)
                : partitions.accept(spec.assignment(), spec.assignment().get(0).size());
        if (Topic.hasCollisionChars(name)) {
            byMetricName.put(Topic.unifyCollisionChars(name), name);
        }
        Uuid id = Uuid.randomUuid();
        StoredTopic stored = mirror.topic(name);
        List<Write> writes = new ArrayList<>();
        writes.add(stored.put(Znodes.topicConfig(name), ConfigNode.text(topicConfig.overrides())));
        writes.addAll(TopicPlan.identify(stored, TopicNode.of(id, assignment), id));
        return new AdminWriter.Change<>(
                writes,
                later -> isUsable(later.image().topic(id)) || later.image().wasDeleted(id),
                new Created(id, assignment, topicConfig));
    }

    /** For a topic that a client has asked for. No refusal names a topic that is not {@code visible} to it. */
    AdminWriter.Change<Created> plan(TopicSpec spec, Policies policies, Predicate<String> visible) {
        AdminWriter.Change<Created> change = plan(spec, visible);
        policies.approveTopic(() -> spec.forPolicy(change.result().assignment()));
        return change;
    }

    private List<List<Integer>> place(TopicSpec spec) {
        int count = spec.partitions() == TopicSpec.DEFAULT ? config.controller().numPartitions() : spec.partitions();
        int replicas = spec.replicationFactor() == TopicSpec.DEFAULT
                ? config.controller().defaultReplicationFactor()
                : spec.replicationFactor();
        if (count < 1) {
            throw new Refusal(Errors.INVALID_PARTITIONS, "Number of partitions must be larger than 0.");
        }
        if (replicas < 1) {
            throw new Refusal(Errors.INVALID_REPLICATION_FACTOR, "Replication factor must be larger than 0.");
        }
        return partitions.place(count, replicas, List.of());
    }

    private void requireFreeName(String name, Predicate<String> visible) {
        if (!Topic.isValid(name)) {
            throw new Refusal(
                    Errors.INVALID_TOPIC_EXCEPTION,
                    "The topic name " + UserText.quote(name)
                            + " is illegal: it needs 1 to 249 of a-z, A-Z, 0-9, '.', '_' and '-', and cannot be '.' or '..'.");
        }
        StoredTopic stored = mirror.topic(name);
        if (stored.exists()) {
            throw new Refusal(
                    Errors.TOPIC_ALREADY_EXISTS,
                    "Topic '" + name
                            + (stored.isDeletionRequested() ? "' is marked for deletion." : "' already exists."));
        }
        if (!Topic.hasCollisionChars(name)) {
            return;
        }
        if (byMetricName.isEmpty()) {
            mirror.image()
                    .topics()
                    .forEach(topic -> byMetricName.put(Topic.unifyCollisionChars(topic.name()), topic.name()));
        }
        String twin = byMetricName.get(Topic.unifyCollisionChars(name));
        if (twin != null && !visible.test(twin)) {
            throw Refusal.of(Errors.TOPIC_AUTHORIZATION_FAILED);
        }
        if (twin != null) {
            throw new Refusal(
                    Errors.INVALID_TOPIC_EXCEPTION, "Topic '" + name + "' collides with existing topic: " + twin);
        }
    }
}
