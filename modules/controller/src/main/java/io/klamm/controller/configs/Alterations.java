package io.klamm.controller.configs;

import com.google.common.base.Strings;
import io.klamm.config.ConfigChange;
import io.klamm.config.InvalidConfigException;
import io.klamm.config.LiveConfig;
import io.klamm.controller.policy.Policies;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.security.Access;
import io.klamm.core.text.UserText;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Duplicates;
import io.klamm.metadata.admin.Outcome;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.jspecify.annotations.Nullable;

/** Checks and stores changes of configs, for both requests that make them. Any thread may call it. */
public final class Alterations {
    private static final int TIMEOUT_MS = 30_000;
    private static final int MAX_CHANGES = 1_000;

    /** A key's change as it was sent. */
    record Asked(String name, @Nullable String value, byte operation) {}

    /** @param replaces whether the keys that it does not name are deleted */
    record Alteration(byte resourceType, String resourceName, List<Asked> changes, boolean replaces) {}

    private final AdminWriter writer;
    private final Store store;
    private final LiveConfig config;
    private final LocalBroker local;
    private final Policies policies;

    @Inject
    Alterations(AdminWriter writer, Store store, LiveConfig config, LocalBroker local, Policies policies) {
        this.policies = policies;
        this.writer = writer;
        this.store = store;
        this.config = config;
        this.local = local;
    }

    CompletionStage<List<Outcome<Target>>> run(Access access, List<Alteration> alterations, boolean dryRun) {
        Function<Alteration, String> resource = each -> each.resourceType() + "/" + each.resourceName();
        Set<String> twice = Duplicates.among(alterations, resource);
        return writer.run(alterations, new AdminWriter.Mode(dryRun, TIMEOUT_MS), mirror -> alteration -> {
            Target.checkAccess(
                    access, AclOperation.ALTER_CONFIGS, alteration.resourceType(), alteration.resourceName());
            if (twice.contains(resource.apply(alteration))) {
                throw new Refusal(Errors.INVALID_REQUEST, "The request names this resource more than once.");
            }
            return plan(mirror, alteration, dryRun);
        });
    }

    private AdminWriter.Change<Target> plan(Mirror mirror, Alteration alteration, boolean dryRun) {
        Target target = Target.of(alteration.resourceType(), alteration.resourceName(), local.id());
        try {
            return switch (target) {
                case TOPIC -> approved(alteration, ofTopic(mirror, alteration));
                case THIS_BROKER, CLUSTER_DEFAULT -> approved(alteration, ofBroker(target, alteration));
                case LOGGERS -> ofLoggers(alteration, dryRun);
            };
        } catch (InvalidConfigException e) {
            throw new Refusal(
                    target == Target.TOPIC ? Errors.INVALID_CONFIG : Errors.INVALID_REQUEST,
                    String.join("; ", e.errors()));
        }
    }

    /** As in Kafka with ZooKeeper, a policy sees what the request names, with null for a deletion. */
    private AdminWriter.Change<Target> approved(Alteration alteration, AdminWriter.Change<Target> change) {
        policies.approveConfigs(() -> {
            Map<String, @Nullable String> named = new HashMap<>();
            alteration
                    .changes()
                    .forEach(asked -> named.put(
                            asked.name(),
                            asked.operation() == AlterConfigOp.OpType.DELETE.id() ? null : asked.value()));
            return new AlterConfigPolicy.RequestMetadata(
                    new ConfigResource(ConfigResource.Type.forId(alteration.resourceType()), alteration.resourceName()),
                    named);
        });
        return change;
    }

    private AdminWriter.Change<Target> ofTopic(Mirror mirror, Alteration alteration) {
        String name = alteration.resourceName();
        StoredTopic stored = mirror.topic(name);
        if (!stored.exists()) {
            throw new Refusal(Errors.UNKNOWN_TOPIC_OR_PARTITION, "The topic '" + name + "' does not exist.");
        }
        TopicImage topic = mirror.image().topic(name);
        Map<String, String> before = topic == null || alteration.replaces() ? Map.of() : topic.config();
        Map<String, String> after = config.current().changeTopic(before, changesOf(alteration));
        String path = Znodes.topicConfig(name);

        return new AdminWriter.Change<>(
                List.of(stored.guard(), stored.put(path, ConfigNode.text(after)), Write.noticeOf(path)), Target.TOPIC);
    }

    private AdminWriter.Change<Target> ofBroker(Target target, Alteration alteration) {
        boolean perBroker = target == Target.THIS_BROKER;
        String path = perBroker ? Znodes.brokerConfig(local.id()) : Znodes.DEFAULT_BROKER_CONFIG;
        Znode node = store.read(path);
        Map<String, String> before = node == null || alteration.replaces() ? Map.of() : storedIn(node, path);
        Map<String, String> after = config.propose(perBroker, before, changesOf(alteration));
        String text = ConfigNode.text(after);
        return new AdminWriter.Change<>(
                List.of(
                        node == null ? Write.create(path, text) : Write.set(path, text, node.version()),
                        Write.noticeOf(path)),
                target);
    }

    private static AdminWriter.Change<Target> ofLoggers(Alteration alteration, boolean dryRun) {
        if (alteration.replaces()) {
            throw new Refusal(Errors.INVALID_REQUEST, "A logger's level is changed with IncrementalAlterConfigs only.");
        }
        LogLevels.change(changesOf(alteration), dryRun);
        return new AdminWriter.Change<>(List.of(), Target.LOGGERS);
    }

    private static Map<String, String> storedIn(Znode node, String path) {
        try {
            return ConfigNode.parse(node.text());
        } catch (BadZnodeException e) {
            throw new Refusal(
                    Errors.INVALID_REQUEST,
                    "The znode " + path + " cannot be read, because " + e.getMessage()
                            + "; replace it with AlterConfigs.");
        }
    }

    private static List<ConfigChange> changesOf(Alteration alteration) {
        if (alteration.changes().size() > MAX_CHANGES) {
            throw new Refusal(Errors.INVALID_REQUEST, "One resource takes at most " + MAX_CHANGES + " changes.");
        }
        Duplicates.among(alteration.changes(), Asked::name).stream().findFirst().ifPresent(name -> {
            throw new Refusal(
                    Errors.INVALID_REQUEST, "The key " + UserText.quote(name) + " is a duplicate in this request.");
        });
        return alteration.changes().stream().map(Alterations::changeOf).toList();
    }

    private static ConfigChange changeOf(Asked asked) {
        AlterConfigOp.OpType type = AlterConfigOp.OpType.forId(asked.operation());
        if (type == null) {
            throw new Refusal(
                    Errors.INVALID_REQUEST,
                    "The operation " + asked.operation() + " on " + UserText.quote(asked.name()) + " is unknown.");
        }
        if (asked.value() == null && type != AlterConfigOp.OpType.DELETE) {
            throw new Refusal(Errors.INVALID_REQUEST, "The key " + UserText.quote(asked.name()) + " has a null value.");
        }
        return new ConfigChange(
                ConfigChange.Operation.valueOf(type.name()), asked.name(), Strings.nullToEmpty(asked.value()));
    }
}
